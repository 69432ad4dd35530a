// Keeps the form with id "live" answered as it is edited. Without this script it is a plain form.
//
// Whatever the user does becomes a step in one queue, and steps go to the server one at a time.
// So however slow the link, the page ends as it would have if each step had been answered at once.
(() => {
  const { local, cdn, integrity } = document.currentScript.dataset;
  const CDN_PATIENCE_MS = 600, RETRY_MS = 2000, DIM_AFTER_MS = 300;
  const byId = (id) => document.getElementById(id);
  const root = document.documentElement, form = byId("live");
  const pages = window.folderEdition ?? location;
  const framed = root.classList.contains("framed");
  const controls = () => [...form.querySelectorAll("input[name]:not([type=hidden]), textarea[name], select[name]")];
  const read = (control) => (control.type === "checkbox" ? control.checked : control.value);
  const initial = (control) =>
    control.type === "checkbox" ? control.defaultChecked : control.options ? (control.querySelector("[selected]") ?? control.options[0]).value : control.defaultValue;

  // A step has `edits` (control to value) and `action` (fields to send), or is a `press` to repeat.
  const steps = [];
  // Each control's value as of the step that is being answered. The screen may be ahead of it.
  let values = new Map(), onScreen, busy = false, retry, addressRetry, dimming;

  // A plain script tag would hold the page up while the CDN hangs, so race it against a timer.
  function loadHtmx() {
    let started = false;
    const checked = { integrity, crossOrigin: "anonymous" };
    const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
    const start = (source) => {
      if (!started) add("script", { ...source, onload: ready });
      started = true;
    };
    const startLocal = () => start({ src: local });
    if (!cdn) return startLocal();
    add("link", { rel: "preload", as: "script", href: cdn, ...checked, onerror: startLocal, onload: () => start({ src: cdn, ...checked }) });
    setTimeout(startLocal, CDN_PATIENCE_MS);
  }

  function ready() {
    htmx.process(document.body);
    root.dataset.live = "";
    advance();
  }

  function enqueue(step) {
    steps.push(step);
    form.classList.add("waiting");
    // A quick reply would only make the result flicker.
    dimming ??= setTimeout(() => form.classList.add("late"), DIM_AFTER_MS);
    advance();
  }

  function edit(control) {
    const apply = control.dataset.apply, last = steps.at(-1);
    const canJoin = last?.edits && last.action.apply === apply && !(busy && steps.length === 1);
    if (canJoin) last.edits.set(control, read(control));
    else enqueue({ edits: new Map([[control, read(control)]]), action: apply ? { apply } : {} });
    showAddress(byId("state").dataset.url);
    advance();
  }

  function advance() {
    if (busy || !("live" in root.dataset)) return;
    clearTimeout(retry);
    const [step] = steps;
    if (step?.press) {
      // Leaving the page comes last, so that nothing done since is lost.
      const later = step.press.matches("a:not([download])") && steps.findIndex(({ press }) => !press);
      steps.shift();
      if (later > 0) steps.push(step);
      else if (step.press.isConnected && !step.press.closest(".stale")) repeat(step.press);
      return advance();
    }
    if (!step) return rest();
    busy = true;
    step.edits?.forEach((value, control) => values.set(control, value));
    form.dispatchEvent(new Event("refresh"));
  }

  function rest() {
    clearTimeout(dimming);
    dimming = undefined;
    form.classList.remove("waiting", "late");
  }

  function repeat(element) {
    const waiting = steps.splice(0);
    element.click();
    steps.push(...waiting);
  }

  function markStale(result) {
    result.classList.add("stale");
    result.inert = true;
  }

  function reportTrouble(message) {
    const banner = byId("trouble");
    banner.textContent = message || banner.dataset.offline;
    banner.hidden = false;
    if (byId("result")) markStale(byId("result"));
  }

  // With what has been typed but not yet answered, so that Reload and Back do not lose it.
  function withEdits(url) {
    const edits = steps.flatMap(({ edits = [] }) => [...edits]);
    const typed = edits.filter(([field]) => field.matches("input:not([type])"));
    if (!typed.length || "unlinkable" in byId("state").dataset) return url;
    const address = new URL(url, location.href), query = address.searchParams;
    for (const { name, dataset } of new Set(typed.map(([field]) => field))) {
      query.delete(name);
      for (const field of controls()) if (field.name === name) query.append(name, field.value);
      if (dataset.apply) query.set("apply", dataset.apply);
    }
    return address.href;
  }

  function showAddress(answered) {
    const url = withEdits(answered);
    clearTimeout(addressRetry);
    for (const link of document.querySelectorAll("a[data-sets]")) {
      const next = new URL(url, location.href), name = link.dataset.sets;
      const value = new URL(link.href).searchParams.get(name);
      value === null ? next.searchParams.delete(name) : next.searchParams.set(name, value);
      link.href = link.pathname + next.search;
    }
    try {
      history.replaceState(null, "", url + (framed ? location.hash : ""));
    } catch {
      // Safari limits how often this may be called; a sandbox may forbid it outright.
      if (!framed) addressRetry = setTimeout(showAddress, 1000, answered);
    }
  }

  function raiseDialog() {
    const dialog = byId("embed");
    if (!dialog || dialog.matches(":modal")) return;
    dialog.open = false;
    dialog.showModal();
    dialog.oncancel = (event) => {
      event.preventDefault();
      byId("close-embed").click();
    };
  }

  // By the copy event: the clipboard API is missing on plain HTTP, which a classroom network often is.
  function copy(button) {
    const text = byId(button.dataset.copy).value, label = (button.dataset.label ??= button.textContent);
    const fill = (event) => {
      event.preventDefault();
      const rich = "rich" in button.dataset;
      if (rich) event.clipboardData.setData("text/html", text);
      event.clipboardData.setData("text/plain", rich ? button.closest(".paper-table").querySelector("table").innerText : text);
    };
    getSelection().selectAllChildren(button); // Safari copies only while something is selected.
    addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill);
    getSelection().removeAllRanges();
    // After a long wait for the result, the browser no longer takes this for the user's click.
    button.textContent = copied ? button.dataset.done : button.dataset.again;
    if (copied) setTimeout(() => (button.textContent = label), 1500);
  }

  addEventListener("click", (event) => {
    const target = event.target.closest("a[href], button");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (form && target.form === form && target.type === "submit" && !target.dataset.sets) {
      // Clicks, not submit events: a sandboxed frame may not submit forms.
      event.preventDefault();
      if (event.detail > 1 && "once" in target.dataset) return;
      return enqueue({ action: target.name ? { [target.name]: target.value } : {} });
    }
    // Whatever carries the result away waits until that is the result of all that was entered.
    const carriesResult = target.dataset.sets || (form?.contains(target) && !target.dataset.reveal);
    if (steps.length && carriesResult) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return enqueue({ press: target });
    }
    if (target.matches("a[data-sets]") && "unlinkable" in (byId("state")?.dataset ?? {})) {
      // No address holds this result, so it goes along in the form.
      event.preventDefault();
      const { sets } = target.dataset, value = new URL(target.href).searchParams.get(sets) ?? target.hreflang;
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: `new_${sets}`, value }));
      form.requestSubmit();
    }
    if (framed && target.target === "_self") {
      // Following the link would add to the host page's history.
      event.preventDefault();
      // The next page may be so much shorter that the frame would end above the screen.
      document.querySelector("h1")?.scrollIntoView({ block: "nearest" });
      pages.replace(target.href + location.hash);
    }
    if ("print" in target.dataset) print();
    if (target.dataset.copy) copy(target);
  });

  addEventListener("keydown", ({ key }) => {
    const menu = key === "Escape" && document.querySelector(".menu[open]");
    if (!menu) return;
    menu.open = false;
    menu.firstElementChild.focus();
  });

  if (!form) return;

  addEventListener("input", ({ target }) => {
    if (target.form !== form || !target.name) return;
    if (!("manual" in form.dataset)) return edit(target);
    // Not checked until asked, but a reload or another language still keeps what was typed.
    values.set(target, read(target));
    form.querySelectorAll(".mark").forEach((mark) => mark.classList.add("outdated"));
    showAddress(`${location.pathname}?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`);
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.form !== form || !event.target.matches("input")) return;
    event.preventDefault();
    // It carries no value: what is on the screen may be about to be replaced by an earlier step.
    const { apply } = event.target.dataset;
    enqueue({ action: { entered: "", ...(apply && { apply }) } });
  });

  // A click or tap would otherwise type into the middle of a count. WebKit undoes a selection
  // when the click ends, so the click that gives the focus is not left to the browser.
  const isCount = (field) => field.matches?.("input[inputmode=numeric]");
  addEventListener("focusin", ({ target }) => isCount(target) && target.select());
  addEventListener("mousedown", (event) => {
    if (!isCount(event.target) || event.target === document.activeElement) return;
    event.preventDefault();
    event.target.focus();
  });

  function looksLikeATable(text, field) {
    // A paper's figure may wrap onto a second line, but a report has many.
    if (!field.closest(".matrix, .grid-input")) return text.split("\n").length > 2;
    // Two numbers in a count, with more between them than could group the digits of one.
    const hasTwoCounts = isCount(field) && /\d.*([^\d\s.,'’_e+٬٫·]|, ).*\d|^[[(]/i.test(text);
    return hasTwoCounts || /\d.*[\t\n\r].*\d/s.test(text);
  }

  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    const field = event.target;
    if (!field.matches?.("[data-takes-paste] input") || !looksLikeATable(text, field)) return;
    event.preventDefault();
    enqueue({ action: { apply: "paste", paste: event.clipboardData.getData("text"), totals: "", into: field.name } });
  });

  addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const { body } = ctx.request;
    for (const control of controls()) body.delete(control.name);
    for (const control of controls()) {
      const value = values.get(control) ?? read(control);
      if (value !== false) body.append(control.name, value === true ? control.value : value);
    }
    for (const [name, value] of Object.entries(steps[0].action)) body.set(name, value);
  });

  addEventListener("htmx:before:swap", (event) => {
    const { ctx, tasks } = event.detail, reply = tasks[0]?.fragment;
    if (!reply?.querySelector("#state")) {
      event.preventDefault();
      // Sending too much will fail again; anything else may pass.
      if (ctx.response.status === 413) steps.shift();
      return reportTrouble(reply?.querySelector(".failure")?.textContent);
    }
    const missing = reply.querySelector("[data-missing]");
    if (missing && !byId("result").matches("[data-missing]")) {
      const last = byId("result").cloneNode(true);
      markStale(last);
      last.querySelector("#mcc")?.removeAttribute("id");
      last.querySelectorAll("[name]").forEach((control) => control.removeAttribute("name"));
      missing.replaceWith(last);
    }
    for (const fold of reply.querySelectorAll("details[id]")) fold.open = byId(fold.id)?.open ?? fold.open;
    onScreen = new Map(controls().map((control) => [control, read(control)]));
  });

  addEventListener("htmx:after:swap", () => {
    const { action } = steps.shift(), state = byId("state").dataset, filled = state.filled.split(" ");
    const before = values;
    values = new Map();
    for (const control of controls()) {
      // The reply sets only what it has filled in, and not even that if it has been edited since.
      const isKept = before.has(control) && !filled.includes(control.name);
      values.set(control, isKept ? before.get(control) : initial(control));
      const shown = steps.some(({ edits }) => edits?.has(control)) ? onScreen.get(control) : values.get(control);
      if (read(control) !== shown) control[control.type === "checkbox" ? "checked" : "value"] = shown;
    }
    byId("trouble").hidden = true;
    document.title = state.title;
    showAddress(state.url);
    raiseDialog();
    if (action.apply === "paste") byId("paste-error")?.scrollIntoView({ block: "nearest" });
    if (action.toggle === "embed" && !byId("embed")) byId("toggle-embed").focus();
    if (state.go && !framed) pages.assign(state.go);
  });

  addEventListener("htmx:error", () => reportTrouble());

  addEventListener("htmx:finally:request", () => {
    busy = false;
    retry = setTimeout(advance, byId("trouble").hidden ? 0 : RETRY_MS);
    if (!steps.length) rest();
  });

  // What was typed before this script arrived.
  for (const control of controls()) values.set(control, "manual" in form.dataset ? read(control) : initial(control));
  for (const control of controls()) if (read(control) !== values.get(control)) edit(control);
  raiseDialog();
  loadHtmx();
})();
