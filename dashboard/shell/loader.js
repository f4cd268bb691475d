// Not a module: assets.py puts every module's source before this, so that they all come in one request.
{
  const addressOf = (/** @type {[string, string]} */ [name, source]) => {
    const named = `${source}\n//# sourceURL=${name.slice(1)}`;
    return [name, URL.createObjectURL(new Blob([named], { type: "text/javascript" }))];
  };
  const imports = Object.fromEntries(Object.entries(window.chainlabModules).map(addressOf));
  const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement("script"), map));
}
