// The channel `controls`.

export interface Bindings {
  keys?: string[];
  buttons?: string[];
}

export interface Action extends Bindings {
  label?: string;
  touch?: boolean;
  always?: boolean;
  /** The scenes that it may push. */
  opens?: string[];
  pointer?: string;
}

export interface Axis {
  label?: string;
  touch?: boolean;
  kind?: "continuous" | "delta";
  negative?: Bindings;
  positive?: Bindings;
  stick?: string;
  pointer?: string;
}

export interface Controls {
  verb: string;
  deadZone?: number;
  actions?: Record<string, Action>;
  axes?: Record<string, Axis>;
  hints?: Record<string, string>;
}
