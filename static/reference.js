// Sends the forms on /docs and shows the replies.
addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, output = form.querySelector("pre"), json = form.querySelector("textarea");
  // Attributes, because the fields named "method" and "action" would shadow the form's properties.
  const method = form.getAttribute("method"), url = new URL(form.getAttribute("action"), location.href);
  const data = new FormData(form);
  for (const [name, value] of [...data]) if (value === "") data.delete(name);
  let options = { method, body: data };
  if (json) options = { method, body: json.value, headers: { "Content-Type": "application/json" } };
  if (method === "GET") [url.search, options] = [new URLSearchParams(data), {}];
  output.hidden = false;
  try {
    const reply = await fetch(url, options);
    output.textContent = `${method} ${url}\n${reply.status}\n\n${JSON.stringify(await reply.json(), null, 2)}`;
  } catch (error) {
    output.textContent = error;
  }
  output.scrollIntoView({ block: "nearest" });
});

addEventListener("click", ({ target }) => {
  if (!target.matches("[data-repeat]")) return;
  const { name } = target.previousElementSibling;
  const field = Object.assign(document.createElement("input"), { name, ariaLabel: name });
  target.before(field);
  field.focus();
});

addEventListener("beforeprint", () => document.querySelectorAll("details.card").forEach((route) => (route.open = true)));
