"""This fails when something of BokehJS that ui/internals.js leans on has moved."""

from tests.browser.harness import settle

LOOK = """async () => {
    const internals = await import('#dashboard/ui/internals.js');
    const { plotIn } = await import('#dashboard/ui/plots/tools.js');
    const plot = plotIn(document.querySelector('#carts .plot'));
    const [zoom, reset] = ['BoxZoomTool', 'ResetTool']
        .map(type => plot.model.toolbar.tools.find(it => it.type === type));
    const switched = new Promise(done => internals.onSwitch(zoom, done));
    internals.workTool(zoom);
    const repainted = new Promise(done => internals.onRepaint(plot, () => done(true)));
    plot.model.x_range.end /= 2;
    return {
        frame: internals.frameOf(plot).width > 0,
        canvases: [internals.overlayOf(plot), internals.surfaceOf(plot)].every(it => it.isConnected),
        painting: [plot.schedule_paint, plot.paint].every(it => typeof it === 'function'),
        repainted: await repainted,
        switched: await switched,
        pressed: typeof reset.do.emit === 'function',
        closing: Bokeh.require('client/connection').ClientConnection.prototype.send.call({}, null) === undefined,
    };
}"""


def test_each_private_name_is_where_it_is_looked_for(open_page):
    page = open_page()
    page.click("#carts-tab")
    page.locator("#cart-plots").scroll_into_view_if_needed()
    page.wait_for_selector("#carts .plot canvas")
    settle(page)
    assert [name for name, holds in page.evaluate(LOOK).items() if not holds] == []
