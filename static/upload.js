// The file page. The browser keeps the files, and sends them with the whole form at each change
// that needs their rows. For any other change it sends back the findings that the page carries.
(() => {
  const byId = (id) => document.getElementById(id);
  const TYPING_PAUSE_MS = 500, ROWS_PAUSE_MS = 700;
  const ABOUT_THE_USER = ["lang", "theme", "level", "digits", "method", "proportion", "replicates", "seed"];
  // Other columns or other classes make the choices about them meaningless.
  const ABOUT_THE_FORMAT = ["sheet", "encoding", "separator", "quotes", "header", "row_names", "truth_sheet", "truth_header", "sample"];
  // These go by the model's name, so they outlast any change but another file.
  const ABOUT_THE_MODELS = ["settings_for", "kind", "threshold", "direction", "tuned", "tune", "tune_rule", "tune_target"];
  // For the buttons that open a part of the result: the field that keeps the choice, and that part.
  const OPENED_BY = { chosen: ["focus", "result"], chosen_dataset: ["dataset_focus", "one-dataset"] };
  const files = {};
  let form = byId("upload"), request, pause, stops;
  // "accept" or "reviewing". It holds until a reply is shown, so that a retry means the same.
  let intent;
  // What has changed that the findings on the page do not have yet: "threshold", or "all".
  let needsRows;

  function forgetChoices(kept) {
    intent = null;
    needsRows = "all";
    for (const control of byId("report").querySelectorAll("[name]:not(button)")) {
      control.disabled = !kept.includes(control.name);
    }
  }

  function markStale() {
    request?.abort();
    request = null;
    clearTimeout(pause);
    byId("report").classList.add("stale");
    for (const part of document.querySelectorAll(".outcome, #report figcaption")) part.inert = true;
  }

  // Then even a preview is out of date.
  function markChanged() {
    needsRows = "all";
    byId("result")?.classList.add("outcome");
    document.querySelector(".current")?.classList.remove("current");
    markStale();
  }

  function fail(message) {
    byId("trouble").replaceChildren(message || byId("trouble").dataset.offline);
    byId("trouble").hidden = false;
    byId("progress").hidden = true;
    if (!message) pause = setTimeout(send, 4000);
  }

  // A browser refuses to send a file that has changed since it was chosen, and says only "error".
  async function explainFailure() {
    try {
      await Promise.all(Object.values(files).map((file) => file.slice(0, 1).arrayBuffer()));
      fail();
    } catch {
      fail(form.dataset.changed);
    }
  }

  // XMLHttpRequest, because fetch and so htmx report no upload progress.
  function post(onload, onerror) {
    request = Object.assign(new XMLHttpRequest(), { responseType: "document", onerror });
    request.onload = ({ target }) => onload(target);
    request.open("POST", form.action);
    request.setRequestHeader("HX-Request", "true");
    return request;
  }

  function formData() {
    const data = new FormData(form);
    for (const name of ["file", "truth_file", "paste"]) data.delete(name);
    return data;
  }

  function send(reveal) {
    markStale();
    const lost = Object.values(files).find(({ isLost }) => isLost);
    if (lost) return fail(`${form.dataset.lost} ${lost.name}`);
    const data = formData();
    if (intent) data.set(intent, "1");
    for (const [name, file] of Object.entries(files)) {
      data.set(name, packing.smallest(file), file.name ?? "pasted.txt");
      if (packing.smallest(file) !== file) data.append("packed", name);
    }
    if (!files.file && !data.get("sample")) return byId("report").replaceChildren();
    const size = Object.values(files).reduce((sum, file) => sum + file.size, 0);
    if (size > form.dataset.limit * 2 ** 20) return fail(form.dataset.tooLarge);

    const bar = byId("progress").querySelector("progress");
    bar.removeAttribute("value");
    byId("progress").hidden = false;
    const upload = post((reply) => show(reply, reveal), explainFailure);
    upload.upload.onprogress = ({ loaded, total }) => (loaded < total ? (bar.value = loaded / total) : bar.removeAttribute("value"));
    packing.race(upload, Object.values(files), () => upload === request && send(reveal));
    upload.send(data);
  }

  // Without the files. Whatever the findings cannot answer is left to `send`.
  function ask(more, reveal) {
    const findings = document.querySelector("[name=findings]");
    if (!findings || needsRows === "all") return send(reveal);
    markStale();
    const data = formData();
    for (const [name, value] of Object.entries({ findings: findings.value, ...more })) data.set(name, value);
    const answered = ({ response }) => {
      const outcomes = response?.getElementById("outcomes"), preview = response?.getElementById("preview");
      if (preview) return showPreview(preview);
      if (!outcomes || (needsRows && !("stop" in more))) return send(reveal);
      outcomes.querySelector("#tuning").replaceWith(byId("tuning") ?? "");
      swap(byId("outcomes"), outcomes, reveal);
      byId("announcement").textContent = byId("result")?.querySelector(".score").innerText ?? "";
    };
    post(answered, () => fail()).send(data);
  }

  function showPreview(preview) {
    const top = byId("slider").getBoundingClientRect().top;
    for (const part of [...preview.children]) byId(part.id)?.replaceWith(part);
    byId("chart-roc")?.closest(".outcome").classList.add("current");
    for (const caption of document.querySelectorAll("#report figcaption")) caption.inert = true;
    scrollBy(0, byId("slider").getBoundingClientRect().top - top);
    pause = setTimeout(send, ROWS_PAUSE_MS);
  }

  function show({ response, status }, reveal) {
    const report = response?.getElementById("report");
    if (!report) {
      fail(response?.querySelector(".failure")?.textContent);
      if (status === 503) pause = setTimeout(send, 5000);
      return;
    }
    swap(byId("report"), report, reveal);
  }

  function swap(old, fresh, reveal) {
    const focused = document.activeElement, top = focused.getBoundingClientRect().top;
    const wasAsking = Boolean(byId("questions"));
    for (const panel of fresh.querySelectorAll("details:not([data-needed])")) {
      const before = byId(panel.id);
      if (before && !("needed" in before.dataset)) panel.open = before.open;
    }
    old.replaceWith(fresh);
    byId("report").classList.remove("stale");
    byId("progress").hidden = byId("trouble").hidden = true;
    stops = intent = needsRows = null;
    const again = focused.isConnected ? null : byId(focused.id);
    again?.focus({ preventScroll: true });
    if (again && typeof focused.selectionStart === "number") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    if (again) scrollBy(0, again.getBoundingClientRect().top - top);
    const isAsking = Boolean(byId("questions"));
    const news = isAsking && again ? null : (byId("questions") ?? (wasAsking ? fresh.firstElementChild : byId(reveal)));
    if (focused.type !== "text" && focused.type !== "textarea") news?.scrollIntoView({ block: "nearest" });
    remember();
  }

  // In this tab's history, so that Back and Reload find the analysis again. It cannot hold a file.
  function remember() {
    for (const input of byId("report").querySelectorAll("input:not([type])")) input.setAttribute("value", input.value);
    const names = Object.entries(files).filter(([, { name }]) => name).map(([field, { name }]) => [field, name]);
    try {
      history.replaceState({ names, report: byId("report").outerHTML, paste: byId("columns").value }, "");
    } catch {
      // Each browser has its own limit on the size, and then the file must be chosen again.
    }
  }

  function recall({ names, report, paste }) {
    byId("report").replaceWith(new DOMParser().parseFromString(report, "text/html").getElementById("report"));
    byId("columns").value = paste;
    if (paste.trim()) files.file = new Blob([paste]);
    for (const [field, name] of names) {
      files[field] = { name, isLost: true };
      showName(field);
    }
  }

  function showName(name) {
    byId(`${name}-name`).textContent = files[name]?.name ?? "";
    byId("forget-truth").hidden = !files.truth_file;
  }

  function takeFile(name, file) {
    // A corrected file of the same name keeps the choices that were made for it.
    if (name === "file" && !(file.name && file.name === files.file?.name)) {
      if (files.file?.name && files.truth_file) takeFile("truth_file", null);
      forgetChoices(ABOUT_THE_USER);
    }
    const isFoundAgain = files[name]?.isLost && files[name].name === file?.name;
    if (name === "truth_file" && !isFoundAgain) forgetChoices([...ABOUT_THE_USER, ...ABOUT_THE_FORMAT, ...ABOUT_THE_MODELS]);
    file ? (files[name] = file) : delete files[name];
    showName(name);
    const address = new URL(location.href);
    if (name === "file") address.searchParams.delete("sample");
    history.replaceState(null, "", address);
    for (const link of document.querySelectorAll("[data-sets]")) link.search = link.search.replace(/sample=1&?/, "");
  }

  function moveThreshold(slider) {
    needsRows ??= "threshold";
    markStale();
    stops ??= JSON.parse(slider.dataset.stops);
    const [threshold, shown, x, mcc] = stops[slider.value];
    byId("slider-reading").textContent = slider.ariaValueText = `${shown} · MCC ${mcc}`;
    const cursor = document.querySelector(".cursor");
    cursor?.setAttribute("d", cursor.getAttribute("d").replace(/^M\S+/, `M${x}`));
    byId(`threshold-${slider.dataset.place}`).value = threshold;
    byId(`tuned-${slider.dataset.place}`).value = "1";
    keepFocus();
  }

  // Another threshold may change which model is best, but not which one is being looked at.
  function keepFocus() {
    byId("focus").value = document.querySelector("#ranking [aria-pressed=true]")?.value ?? byId("focus").value;
  }

  addEventListener("input", ({ target }) => {
    if (target.form !== form || target.type === "file") return;
    if (target.id === "slider") return moveThreshold(target);
    markChanged();
    if (target.name === "threshold") target.closest("li").querySelector("[name=tuned]").value = "";
    if (["threshold", "direction", "kind", "tune_rule"].includes(target.name)) keepFocus();
    if (target.name === "paste") {
      takeFile("file", new Blob([target.value]));
      if (!target.value.trim()) delete files.file;
    }
    if (target.matches("textarea, input:not([type])")) pause = setTimeout(send, TYPING_PAUSE_MS);
  });

  addEventListener("change", ({ target }) => {
    if (target.form !== form || target.matches("textarea, input:not([type])")) return;
    if (target.type === "file") {
      if (!target.files.length) return;
      takeFile(target.name, target.files[0]);
      // Emptied, the field reports the same file again if it is chosen again.
      target.value = "";
      if (target.name === "file") byId("columns").value = "";
    }
    if (ABOUT_THE_FORMAT.includes(target.name)) forgetChoices([...ABOUT_THE_USER, ...ABOUT_THE_FORMAT, ...ABOUT_THE_MODELS]);
    // While the reading is being confirmed, several menus may need a change before the result.
    if (byId("questions") && ["role", "fate"].includes(target.name)) intent = "reviewing";
    if (target.id === "slider") return ask({ stop: target.value });
    markChanged();
    send();
  });

  // Following the link to another language or theme would lose the files, so take them along.
  async function redress(address) {
    markChanged();
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    const open = [...document.querySelectorAll(".source details[open]")].map(({ id }) => id);
    for (const id of ["columns", "file-name", "truth_file-name", "report"]) page.getElementById(id).replaceWith(byId(id));
    const root = document.documentElement, { lang, dir, dataset } = page.documentElement;
    Object.assign(root, { lang, dir });
    dataset.theme ? (root.dataset.theme = dataset.theme) : delete root.dataset.theme;
    document.title = page.title;
    document.body.replaceWith(page.body);
    history.replaceState(null, "", address);
    for (const id of open) byId(id).open = true;
    byId("forget-truth").hidden = !files.truth_file;
    form = byId("upload");
    intent = byId("questions") && "reviewing";
    send();
  }

  addEventListener("click", (event) => {
    const target = event.target.closest("a, button") ?? event.target;
    const { sets, choose } = target.dataset;
    if (sets && byId("reading")) {
      event.preventDefault();
      redress(target.href).catch(() => fail());
    }
    if (choose) {
      byId(choose).value = target.value;
      for (const type of ["input", "change"]) byId(choose).dispatchEvent(new Event(type, { bubbles: true }));
    }
    if (target.id === "forget-truth") {
      takeFile("truth_file", null);
      send();
    }
  });

  addEventListener("submit", (event) => {
    if (event.target !== form) return;
    event.preventDefault();
    const [field, shown] = OPENED_BY[event.submitter?.name] ?? [];
    if (field) byId(field).value = event.submitter.value;
    intent = field ? null : "accept";
    field ? ask({}, shown) : send();
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      takeFile(event.target.closest?.("#second-file") ? "truth_file" : "file", event.dataTransfer.files[0]);
      send();
    });
  }

  // A file that was chosen before this script arrived.
  form.noValidate = true;
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (isReturn && history.state?.report) recall(history.state);
  for (const input of form.querySelectorAll("[type=file]")) input.dispatchEvent(new Event("change", { bubbles: true }));
  if (byId("columns").value.trim() && !files.file) byId("columns").dispatchEvent(new Event("input", { bubbles: true }));
  document.documentElement.dataset.live = "";
})();
