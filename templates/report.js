// Filters and keys. The report is complete without them.
(() => {
  const toolbar = document.querySelector(".toolbar");
  if (!toolbar) return;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const findings = all(".finding");
  const hasVisible = (element, selector) => element.querySelector(`${selector}:not([hidden])`);
  const target = (link) => document.getElementById(link.hash.slice(1));
  let current = null;

  function filter() {
    const off = new Set(all("[name=show]:not(:checked)", toolbar).map((box) => box.value));
    const condition = toolbar.elements.condition.value;
    for (const finding of findings) {
      const { severity, state, requirement } = finding.dataset;
      finding.hidden = off.has(severity) || off.has(state) || ![requirement, ""].includes(condition);
    }
    for (const badge of all("mark .badge")) badge.hidden = target(badge).hidden;
    for (const mark of all("mark")) mark.classList.toggle("off", !hasVisible(mark, ".badge"));
    for (const passage of all(".passage")) {
      const isQuiet = !hasVisible(passage, ".finding");
      passage.classList.toggle("quiet", isQuiet);
      passage.hidden = isQuiet && passage.matches(".apart");
    }
    const shown = findings.filter((finding) => !finding.hidden).length;
    const isFiltered = shown < findings.length;
    const isShort = toolbar.elements.short.checked;
    for (const link of all(".index a")) {
      const isEmpty = (isFiltered || isShort) && !hasVisible(target(link), ".finding");
      link.closest("tr").hidden = target(link).hidden = isEmpty;
    }
    document.body.classList.toggle("findings-only", isShort);
    const count = `${shown} of ${findings.length} shown`;
    toolbar.elements.count.value = count;
    const notice = document.getElementById("filtered");
    notice.hidden = !isFiltered && !isShort;
    notice.textContent = `This copy is filtered and leaves parts out. Findings: ${count}.`;
  }

  function reveal(element) {
    if (element.closest("[hidden], .findings-only .rest, .findings-only .quiet")) {
      toolbar.reset();
      filter();
    }
    for (let at = element.closest("details"); at; at = at.parentElement.closest("details")) {
      at.open = true;
    }
  }

  function step(by) {
    const start = current ? findings.indexOf(current) : Math.min(-by, 0);
    for (let distance = 1; distance <= findings.length; distance++) {
      const finding = findings.at((start + by * distance) % findings.length);
      if (finding.hidden) continue;
      reveal(finding);
      finding.focus({ preventScroll: true });
      finding.closest(".passage").scrollIntoView();
      finding.scrollIntoView({ block: "nearest" });
      return;
    }
  }

  document.addEventListener("focusin", (event) => {
    const finding = event.target.closest(".finding");
    if (!finding) return;
    current = finding;
    document.querySelector("mark.current")?.classList.remove("current");
    document.querySelector(`mark [href="#${finding.id}"]`)?.closest("mark").classList.add("current");
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link) reveal(target(link));
  });
  document.addEventListener("keydown", (event) => {
    const by = { j: 1, k: -1 }[event.key];
    if (by && !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select"))) {
      step(by);
    }
  });
  toolbar.addEventListener("change", filter);
  toolbar.elements.previous.addEventListener("click", () => step(-1));
  toolbar.elements.next.addEventListener("click", () => step(1));
  toolbar.hidden = false;
  filter();
})();
