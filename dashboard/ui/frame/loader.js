// Not a module: assets.py puts every module's source before this, so that they all come in one request.
{
  const addressOf = (/** @type {[string, string]} */ [name, source]) => {
    const named = `${source}\n//# sourceURL=${name.slice(1)}`;
    // A blob's address would be made and read through the browser's main process, which is slow.
    return [name, `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`];
  };
  const imports = Object.fromEntries(Object.entries(window.chainlabModules).map(addressOf));
  const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement("script"), map));
}
