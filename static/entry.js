// In the folder edition: leads from a page's usual address to its copy in the visitor's language.
(() => {
  const { src, dataset } = document.currentScript, codes = dataset.codes.split(" "), query = new URLSearchParams(location.search);
  const family = (tag) => tag.trim().toLowerCase().split(/[-_]/)[0], codeOf = (tag) => codes.find((code) => family(code) === family(tag));
  const asked = query.get("lang") ?? "", code = [asked, ...navigator.languages].map(codeOf).find(Boolean) ?? codes[0];
  const isRegional = codeOf(asked) && /[-_]/.test(asked) && asked.toLowerCase() !== code.toLowerCase();
  query.delete("lang");
  if (isRegional) query.set("locale", asked);
  location.replace(Object.assign(new URL(`../${code}/${dataset.page}`, src), { search: query, hash: location.hash }));
})();
