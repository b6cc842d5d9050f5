// Run in a page by `Tab.faults`.
async () => {
  const { violations } = await window.axe.run({ resultTypes: ["violations"] });
  const faults = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ""}`));
  const shown = [...document.body.querySelectorAll("*")].filter((it) => it.checkVisibility() && !it.closest(".unseen"));
  for (const element of shown) {
    const words = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const isSmallPrint = element.closest("small, thead, .label, .ticker, .lesson, .scoreboard");
    const letters = parseFloat(getComputedStyle(element).fontSize);
    if (words && letters < (isSmallPrint ? 14 : 16)) faults.push(`${letters} px letters: ${element.outerHTML}`);
    const side = Math.min(element.offsetWidth, element.offsetHeight);
    if (element.matches("button, a, input, select") && side < 44)
      faults.push(`${side} px target: ${element.outerHTML}`);
    const overflows = element.matches("html, .layer, button") && element.scrollWidth > element.clientWidth + 1;
    if (overflows && !element.matches(".fire")) faults.push(`too wide: ${element.outerHTML.slice(0, 200)}`);
  }
  return faults;
};
