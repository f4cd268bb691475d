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
