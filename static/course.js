// The course: shows the contents or one lesson, by the address's fragment, and keeps the score.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)], byId = (id) => document.getElementById(id);
  const RETRY_MS = 5000, slugOf = (page) => page.id.slice("page-".length);
  const answers = new Map(all("template[data-answer]").map((page) => [slugOf(page), page.dataset.answer]));
  // `at` is the page last open, and each lesson's name gives the choice made. Learners keep these.
  let record = new URLSearchParams(progress.load() ?? ""), retry;
  const slugs = [...answers.keys()], isRight = (slug) => record.get(slug) === answers.get(slug);
  const tally = () => ({ answered: slugs.filter((slug) => record.has(slug)).length, right: slugs.filter(isRight).length, count: slugs.length });

  function save() {
    clearTimeout(retry);
    byId("unsaved").hidden = progress.save(String(record), tally());
    if (!byId("unsaved").hidden) retry = setTimeout(save, RETRY_MS);
  }

  function showStanding() {
    for (const item of all("[data-of]")) {
      const slug = item.dataset.of;
      item.dataset.standing = !record.has(slug) ? "" : isRight(slug) ? "right" : "wrong";
    }
    for (const link of all(".progress a")) link.ariaCurrent = link.hash === `#${record.get("at")}` ? "page" : null;
  }

  function showContents() {
    const { answered, right } = tally(), next = slugs.find((slug) => !record.has(slug)), link = byId("continue");
    Object.assign(link, { hidden: !next, hash: next ?? "", textContent: answered ? link.dataset.continue : link.dataset.start });
    all(".tally")[right].hidden = !answered;
    document.querySelector("[name=forget]").hidden = !answered || !progress.canForget;
  }

  function show(wanted) {
    const name = answers.has(wanted) ? wanted : "contents";
    byId("shown").replaceChildren(byId(`page-${name}`).content.cloneNode(true));
    record.set("at", name);
    name === "contents" ? showContents() : drawnLesson.open(Number(record.get(name)));
    showStanding();
    save();
  }

  function turnTo(name) {
    show(name);
    // A course system's own page may have scrolled too, and may have a bar across its top.
    document.querySelector(".progress").scrollIntoView({ block: "center" });
    document.querySelector("h1").focus({ preventScroll: true });
  }

  addEventListener("hashchange", () => turnTo(location.hash.slice(1)));
  addEventListener("lesson:checked", ({ detail: { slug, choice } }) => {
    record.set(slug, choice);
    showStanding();
    save();
  });
  addEventListener("click", ({ target }) => {
    if (target.name !== "forget" || !confirm(target.dataset.ask)) return;
    record = new URLSearchParams();
    turnTo("contents");
  });

  show(location.hash.slice(1) || record.get("at"));
  history.replaceState(null, "", `#${record.get("at")}`);
})();
