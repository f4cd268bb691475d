// What the page has from outside its own modules.
declare const Bokeh: any;
declare const vtk: any;
declare const katex: { render(tex: string, node: HTMLElement, options: object): void };

interface Window {
  chainlabModules: Record<string, string>;
}

/** A Component of component.py, with its Params as properties. */
interface Model {
  role: string;
  on(names: string[], changed: () => void): void;
  send_msg(text: string): void;
  [param: string]: any;
}

/** A model or a view of BokehJS. */
type BokehObject = any;

/** A session's document, drawn in the page. */
interface Embedded {
  /** Until it hears that the document is ready, Panel holds its changes back. */
  ready: Promise<unknown>;
  onLost(react: () => void): void;
  rootView(id: string | undefined): BokehObject;
  /** BokehJS takes the models that came in a patch for its own new ones, and would send one back whole. */
  markAsKnown(): void;
  remove(): void;
}
