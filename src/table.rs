//! Text in columns.

use arcade_protocol::printable;
use unicode_width::UnicodeWidthStr;

/// Cells may hold anything that a server sent, so they are made safe for the terminal.
pub(crate) fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = std::iter::once(heading.map(String::from)).chain(rows);
    let rows: Vec<_> = rows.map(|row| row.map(|cell| printable(&cell))).collect();
    let widths: [_; N] = std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max());
    let line = |row: &[String; N]| {
        let pad = |(cell, width): (&String, Option<usize>)| {
            cell.clone() + &" ".repeat(width.unwrap_or(0) + 2 - cell.width())
        };
        row.iter().zip(widths).map(pad).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_is_in_them() {
        let rows = [["小明", "1"], ["a\x1b[2J", "2"]].map(|row| row.map(String::from));
        assert_eq!(table(["WHO", "N"], rows), "WHO   N\n小明  1\na[2J  2\n");
    }
}
