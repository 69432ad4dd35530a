// In the folder edition: stands in for the server, by handing each request to Python in a worker.
//
// Once Python has started, links are followed by writing the next page into this same window, so
// that it need not start again. This script then runs anew, and finds `folderEdition` already there.
window.folderEdition ??= (() => {
  const home = new URL("..", document.currentScript.src).href, nativeFetch = fetch.bind(window);
  const isOurs = (address) => address.startsWith(home), withoutFragment = (address) => address.split("#")[0];
  // The site's own root may lie in a folder of either name.
  const isWritten = (address) => address.slice(home.length).split("?")[0].includes("/files/"), isReadyMade = (address) => address.startsWith(`${home}downloads/`);
  // Moodle and link trackers add parameters of their own.
  const CHANGES_NO_ANSWER = /^(theme|embed|forcedownload|utm_\w+|fbclid|gclid)$/;
  const waiting = new Map();
  let worker, state = "", requests = 0, turns = 0, shown;

  function report(now) {
    document.documentElement.dataset.python = state = now;
  }

  function fail() {
    worker?.terminate();
    worker = undefined;
    for (const { reject } of waiting.values()) reject(new TypeError("Python could not be loaded."));
    waiting.clear();
    report("failed");
  }

  function startPython() {
    report("loading");
    worker = new Worker(`${home}static/python.js`, { type: "module" });
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.state === "failed") return fail();
      report(data.state);
      waiting.get(data.id)?.resolve(data);
      waiting.delete(data.id);
    };
  }

  async function ask(address, options) {
    const request = new Request(address, options), id = ++requests;
    const headers = { ...Object.fromEntries(request.headers), "accept-language": navigator.languages.join() };
    const body = await request.arrayBuffer();
    try {
      if (!worker) startPython();
    } catch (error) {
      // A page that is opened from a disk, or in a sandbox, may start no worker.
      report("failed");
      throw error;
    }
    worker.postMessage({ id, address: request.url, headers, body }, [body]);
    const reply = await new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
    return { address: reply.address, response: new Response(reply.content, reply) };
  }

  window.fetch = async (address, options) =>
    options?.method === "POST" && isOurs(new URL(address, location).href) ? (await ask(address, options)).response : nativeFetch(address, options);

  // Whether the page that was rendered in advance is the whole answer to this address.
  function isInAdvance(address, ownParameter) {
    return !isWritten(address) && [...new URL(address).searchParams.keys()].every((name) => CHANGES_NO_ANSWER.test(name) || name === ownParameter);
  }

  async function save(response, name) {
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  }

  async function turnTo(wanted, record, form) {
    const turn = ++turns, fromTheHost = !form && isInAdvance(wanted);
    const { address, response } = fromTheHost ? { address: wanted, response: await nativeFetch(wanted).catch(() => null) } : await ask(wanted, form);
    if (fromTheHost && !response?.ok) return location.assign(wanted);
    const name = /filename="(.*)"/.exec(fromTheHost ? "" : response.headers.get("content-disposition"))?.[1];
    if (name) return save(response, name);
    const html = await response.text();
    if (turn !== turns) return;
    history[record](null, "", address);
    document.open();
    document.write(html);
    document.close();
    scrollTo(0, 0);
  }

  // The failure has been reported on the page.
  const go = (...where) => turnTo(...where).catch(() => {});

  // A page that was rendered in advance knows neither the theme nor the rest of its address.
  function target(link) {
    const address = new URL(link.href), now = new URLSearchParams(location.search), { sets } = link.dataset;
    const carried = sets && document.documentElement.matches(".awaiting, .drawn") ? [...now.keys()] : ["theme"];
    for (const name of new Set(carried)) {
      if (name === sets || name === "locale" || name === "lang" || address.searchParams.has(name)) continue;
      for (const value of now.getAll(name)) address.searchParams.append(name, value);
    }
    return address.href;
  }

  function follow(event) {
    const link = event.target.closest("a[href]");
    if (!link || !isOurs(link.href) || isReadyMade(link.href) || event.defaultPrevented) return;
    if (link.hash && withoutFragment(link.href) === withoutFragment(location.href)) return (shown = withoutFragment(location.href));
    const isAFile = isWritten(link.href), opensAnother = (link.target || document.querySelector("base")?.target) === "_blank";
    if (!isAFile && (opensAnother || event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    if (worker || isAFile) go(target(link), "pushState");
    else location.assign(target(link));
  }

  function submit(event) {
    const form = event.target, fields = new FormData(form, event.submitter);
    event.preventDefault();
    if (form.method === "post") return go(form.action, "replaceState", { method: "POST", body: fields });
    const address = new URL(form.action);
    for (const [name, value] of fields) address.searchParams.append(name, value);
    go(address.href, "pushState");
  }

  function takeOver({ inAdvance, live, ownParameter }) {
    const root = document.documentElement, theme = new URLSearchParams(location.search).get("theme");
    const isAnswered = inAdvance === undefined || isInAdvance(location.href, ownParameter);
    shown = withoutFragment(location.href);
    report(state);
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
    // The example must never be taken for the answer to a link.
    root.classList.toggle("awaiting", !isAnswered);
    addEventListener("DOMContentLoaded", () => {
      for (const field of document.querySelectorAll("textarea")) field.textContent = field.textContent.replaceAll("https://this-site.invalid/", home);
      for (const link of document.querySelectorAll("a[data-sets=theme]")) link.ariaCurrent = new URL(link.href).searchParams.get("theme") === (root.dataset.theme ?? null) || null;
      // These come after the page's own listeners, which may hold a click back.
      addEventListener("click", follow);
      addEventListener("submit", submit);
      if (inAdvance !== undefined && isAnswered && live !== undefined) ask(location.href).catch(() => {});
    });
    for (const type of ["input", "htmx:after:swap"]) addEventListener(type, () => (shown = null));
    addEventListener("popstate", () => withoutFragment(location.href) === shown || go(location.href, "replaceState"));
    if (!isAnswered) answerInPython();
  }

  function answerInPython() {
    document.documentElement.classList.add("awaiting");
    go(location.href, "replaceState");
  }

  return { takeOver, answerInPython, assign: (address) => go(new URL(address, location).href, "pushState"), replace: (address) => go(address, "replaceState") };
})();
folderEdition.takeOver(document.currentScript.dataset);
