"""Which controls are in the window, and which of them something lies over."""

_CONTROLS = """() => {
    const kinds = 'button, a[href], input, select, textarea, summary, [role=tab]';
    const overlays = [...document.querySelectorAll('.notice, #working, #hint:not(:empty), #legend')]
        .filter(it => it.checkVisibility());
    return [...(document.querySelector('dialog:modal') ?? document).querySelectorAll(kinds)].flatMap(control => {
        const {left, top, right, bottom, width, height} = control.getBoundingClientRect();
        const [x, y] = [left + width / 2, top + height / 2];
        const isShown = control.checkVisibility({visibilityProperty: true}) && width > 1 && height > 1;
        if (!isShown || x < 0 || y < 0 || x > innerWidth - 1 || y > innerHeight - 1) return [];
        // elementFromPoint looks through what lets presses through, which hides a control all the same.
        const over = overlays.find(it => {
            const box = it.getBoundingClientRect();
            const overlaps = box.left < right && box.right > left && box.top < bottom && box.bottom > top;
            return overlaps && !it.contains(control);
        }) ?? document.elementFromPoint(x, y);
        const nameOf = it => it.id || it.ariaLabel || it.textContent.trim() || it.className;
        return [{name: nameOf(control), under: control.contains(over) ? null : nameOf(over)}];
    });
}"""


def controls_in_window(page):
    """Their names. One that is dimmed counts too."""
    return [control["name"] for control in page.evaluate(_CONTROLS)]


def covered_controls(page):
    return {control["name"]: control["under"] for control in page.evaluate(_CONTROLS) if control["under"]}


_CRAMPED = """selector => [...document.querySelectorAll(selector)].flatMap(control => {
    if (!control.checkVisibility()) return [];
    const [room, texts] = [control.getBoundingClientRect(), document.createTreeWalker(control, NodeFilter.SHOW_TEXT)];
    const found = [];
    while (texts.nextNode())
        for (const {0: word, index} of texts.currentNode.data.matchAll(/[^\\s-]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            const lines = [...range.getClientRects()].filter(it => it.width > 1);
            const box = range.getBoundingClientRect();
            const isBroken = lines.some(it => it.top > lines[0].top + 2);
            if (isBroken || box.left < room.left - 0.5 || box.right > room.right + 0.5) found.push(word);
        }
    return found;
})"""


def cramped_words(page, selector):
    """Those of these controls that stick out of them, or are broken other than at a hyphen."""
    return page.evaluate(_CRAMPED, selector)
