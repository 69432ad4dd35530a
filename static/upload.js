// The predictions page. The browser keeps the file and sends it again whenever a choice changes.
(() => {
  const byId = (id) => document.getElementById(id);
  let form = byId("upload");
  const ABOUT_SCORES = ["threshold", "direction", "tuned"];
  // Choices that stop making sense when another one changes.
  const DEPENDENTS = {
    truth: ["positive", "na", "stray"],
    predicted: ["kind", "stray", ...ABOUT_SCORES],
    second: ["second_kind", "second_threshold"],
    threshold: ["tuned"],
  };
  const STARTS_AFRESH = ["file", "paste", "sheet", "header"];
  const ALWAYS_KEPT = ["file", "paste", "lang", "theme", "level"];
  let request, pasteTimer, stops;

  function fail(message) {
    byId("trouble").textContent = message || byId("trouble").dataset.offline;
    byId("trouble").hidden = false;
    byId("progress").hidden = true;
  }

  // XMLHttpRequest, because fetch and so htmx report no upload progress.
  function send(changed, submitter) {
    request?.abort();
    const data = new FormData(form, submitter);
    if (submitter?.name) data.set(submitter.name, submitter.value);
    const kept = [changed, ...ALWAYS_KEPT, ...(changed === "header" ? ["sheet", "sample"] : [])];
    const dropped = STARTS_AFRESH.includes(changed) ? [...data.keys()].filter((name) => !kept.includes(name)) : DEPENDENTS[changed];
    dropped?.forEach((name) => data.delete(name));
    // As a file, pasted text has the larger limit.
    if (data.get("paste").trim()) data.set("file", new Blob([data.get("paste")]), "pasted.txt");
    data.delete("paste");
    byId("report").classList.add("stale");
    byId("report").inert = true;
    if (data.get("file").size > form.dataset.limit * 2 ** 20) return fail(form.dataset.tooLarge);

    const bar = byId("progress").querySelector("progress");
    bar.removeAttribute("value");
    byId("progress").hidden = false;
    request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => (loaded < total ? (bar.value = loaded / total) : bar.removeAttribute("value"));
    request.onerror = () => fail();
    request.onload = () => show(request.response, changed === "file");
    request.open("POST", form.action);
    request.responseType = "document";
    request.setRequestHeader("HX-Request", "true");
    request.send(data);
  }

  function show(reply, isNewFile) {
    if (!reply?.getElementById("report")) return fail(reply?.querySelector(".failure")?.textContent);
    const focused = document.activeElement.id;
    for (const id of ["choices", "report"]) byId(id).replaceWith(reply.getElementById(id));
    byId("progress").hidden = byId("trouble").hidden = true;
    byId(focused)?.focus({ preventScroll: true });
    if (isNewFile) document.querySelector("#choices .error, .answer .formula")?.scrollIntoView({ block: "nearest" });
    stops = null;
    window.htmx?.process(byId("report"));
  }

  function moveThreshold() {
    const slider = byId("slider");
    stops ??= JSON.parse(slider.dataset.stops);
    const [threshold, shown, x, tp, fn, fp, tn] = stops[slider.value];
    // Picked while looking at these data, unless it is back where it started.
    const moved = slider.value !== slider.defaultValue || !byId("live");
    const tuned = moved || "tuned" in slider.dataset ? "1" : "";
    byId("slider-reading").textContent = slider.ariaValueText = shown;
    const cursor = document.querySelector(".cursor");
    cursor?.setAttribute("d", cursor.getAttribute("d").replace(/^M\S+/, `M${x}`));
    form.elements.threshold.value = threshold;
    form.elements.tuned.value = tuned;
    if (byId("recount")) byId("recount").hidden = !moved;
    if (!byId("live")) return;
    const position = { tp, fn, fp, tn, threshold, tuned };
    for (const input of byId("position").children) Object.assign(input, { value: position[input.name], disabled: false });
    dispatchEvent(new Event("mcc:drag"));
  }

  addEventListener("change", ({ target }) => {
    if (target.id === "slider" && !byId("live")) return send();
    if (target.form !== form || target.name === "paste") return;
    if (target.name === "file") {
      if (!target.files.length) return;
      form.elements.paste.value = "";
    }
    send(target.name);
  });

  addEventListener("input", ({ target }) => {
    if (target.id === "slider") moveThreshold();
    if (target !== form.elements.paste) return;
    form.elements.file.value = "";
    clearTimeout(pasteTimer);
    pasteTimer = setTimeout(send, 300, "paste");
  });

  // Following the link to another language or theme would lose the file, so take it along.
  async function redress(address) {
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    for (const id of ["file", "columns", "choices"]) page.getElementById(id).replaceWith(byId(id));
    const root = document.documentElement, { lang, dir, dataset } = page.documentElement;
    Object.assign(root, { lang, dir });
    dataset.theme ? (root.dataset.theme = dataset.theme) : delete root.dataset.theme;
    document.title = page.title;
    document.body.replaceWith(page.body);
    history.replaceState(null, "", address);
    form = byId("upload");
    send();
  }

  addEventListener("click", (event) => {
    const { target } = event;
    if (target.dataset.sets && form.elements.truth) {
      event.preventDefault();
      redress(target.href).catch(() => fail());
    }
    if (!target.dataset.stop) return;
    byId("slider").value = target.dataset.stop;
    for (const type of ["input", "change"]) byId("slider").dispatchEvent(new Event(type, { bubbles: true }));
  });

  addEventListener("submit", (event) => {
    if (event.target !== form) return;
    event.preventDefault();
    send(document.activeElement.name === "threshold" ? "threshold" : "", event.submitter);
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      const first = new DataTransfer();
      first.items.add(event.dataTransfer.files[0]);
      form.elements.file.files = first.files;
      form.elements.file.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }
})();
