// Runs a lesson whose every position has been drawn beforehand. It only picks among them.
var drawnLesson = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)], byId = (id) => document.getElementById(id);
  let drawn, frame, guess, seen, choice;

  // Elements are kept and not replaced, so that marks glide and the focus stays.
  function morph(old, wanted) {
    const children = [...wanted.childNodes];
    while (old.childNodes.length > children.length) old.lastChild.remove();
    children.forEach((child, index) => {
      const kept = old.childNodes[index];
      if (!kept) return old.append(child);
      if (kept.nodeName !== child.nodeName || !child.attributes) return kept.isEqualNode(child) || kept.replaceWith(child);
      for (const name of kept.getAttributeNames()) if (!child.hasAttribute(name)) kept.removeAttribute(name);
      for (const { name, value } of child.attributes) kept.setAttribute(name, value);
      morph(kept, child);
    });
  }

  function showChoices(name, chosen, isFinal) {
    for (const button of all(`[name=${name}]`)) {
      button.setAttribute("aria-pressed", Number(button.value) === chosen);
      button.disabled = isFinal;
    }
  }

  function showAnswers() {
    showChoices("commit", guess, seen);
    showChoices("pick", choice, choice > 0);
    all(".takeaway").forEach((takeaway, index) => (takeaway.hidden = !seen || index !== guess));
    all(".outcome").forEach((outcome, index) => (outcome.hidden = index + 1 !== choice));
    byId("check").hidden = !seen && !choice;
    dispatchEvent(new Event("lesson:shown"));
  }

  function show(number) {
    frame = drawn.frames[number];
    const wanted = document.createElement("template");
    wanted.innerHTML = frame.lines.map((line) => drawn.lines[line]).join("\n");
    morph(document.querySelector(".stage"), wanted.content);
    const slider = byId("field-value");
    if (slider) slider.value = slider.defaultValue;
    seen ||= frame.settles;
    showAnswers();
  }

  function start() {
    [guess, seen] = [0, false];
    show(0);
  }

  // Takes up the lesson that is now in the page. `answered` is an earlier choice for its check.
  function open(answered = 0) {
    drawn = JSON.parse(byId("drawn").textContent);
    choice = answered;
    start();
  }

  addEventListener("input", ({ target: { id, value, min, step } }) => {
    if (id === "field-value") show(drawn.sliders[frame.slider][(value - min) / step]);
  });
  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (detail > 1 && button?.matches("[data-once]")) return;
    if (button?.name === "apply") show(frame.pressed[button.value]);
    if (button?.name === "commit") {
      guess = Number(button.value);
      showAnswers();
    }
    if (button?.name === "pick") {
      choice = Number(button.value);
      showAnswers();
      dispatchEvent(new CustomEvent("lesson:checked", { detail: { slug: byId("live").dataset.slug, choice } }));
    }
    if (button?.name === "again") {
      start();
      byId("guess-1").focus();
    }
  });

  if (byId("drawn")) open();
  // In the folder edition, a link may give the slider's position.
  const linked = window.folderEdition && new URLSearchParams(location.search).get("value"), slider = byId("field-value");
  if (linked) {
    if (slider) slider.value = linked;
    if (slider?.value === linked) slider.dispatchEvent(new Event("input", { bubbles: true }));
    else folderEdition.answerInPython();
  }
  return { open };
})();
