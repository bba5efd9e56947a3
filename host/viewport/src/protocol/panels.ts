// The channel `panels`.

export interface Command {
  verb: string;
  args?: object;
  /** Of a built-in dialog. The page calls it, and sends nothing. */
  run?: (value?: number) => unknown;
}

export interface Panel {
  id: string;
  title?: string;
  anchor?: string;
  modal?: boolean;
  style?: string;
  /** The page made it, and the game gets no input at all while it is on top. */
  builtIn?: boolean;
  back?: Command | null;
  items?: Item[];
}

export interface Item {
  type: string;
  text?: string;
  sprite?: string;
  style?: string;
  value?: number;
  min?: number;
  max?: number;
  step?: number;
  /** Of a built-in choice, whose `value` is a place in this list. */
  choices?: string[];
  confirm?: string;
  color?: string;
  key?: string;
  detail?: string;
  enabled?: boolean;
  selected?: boolean;
  command?: Command | null;
  items?: Item[];
  columns?: number;
}
