//! Putting text into HTML.

/// Replaces each `{name}` that has a value. A value stays text, and is not searched for names itself.
pub(super) fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([&escape(&value), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

/// Safe between tags, and in an attribute with either kind of quotes.
pub(super) fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text_and_other_braces_stay_as_they_are() {
        let value = |name: &str| (name == "a").then(|| "<b c='{a}'>&\"".to_owned());
        assert_eq!(fill("p{q{a}}{b}{", value), "p{q&lt;b c=&#39;{a}&#39;&gt;&amp;&quot;}{b}{");
    }
}
