// A recorded run that can be wound both ways. See tracing/trace.py for the parts of the state.
const PARTS = ["cells", "visited", "notes", "frontier", "focus", "variables", "printed", "names"];

export class Timeline {
  constructor(run) {
    this.run = run;
    this.last = run.steps.length - 1;
    this.position = 0;
    this.state = Object.fromEntries(PARTS.map((part) => [part, new Map()]));
  }

  get step() {
    const [line, words, edits] = this.run.steps[this.position];
    return { line, words, edits };
  }

  goTo(wanted) {
    const target = Math.max(0, Math.min(this.last, wanted));
    while (this.position < target) {
      for (const edit of this.run.steps[++this.position][2]) {
        edit[3] = this.state[edit[0]].get(edit[1]) ?? null; // what stepping back must restore
        this.#put(edit[0], edit[1], edit[2]);
      }
    }
    while (this.position > target) {
      const edits = this.run.steps[this.position--][2];
      for (let at = edits.length - 1; at >= 0; at--) this.#put(edits[at][0], edits[at][1], edits[at][3]);
    }
  }

  /** The nearest step, forwards (1) or backwards (-1), that passes the test, or else that end of the run. */
  nearest(direction, test) {
    let at = this.position + direction;
    while (at > 0 && at < this.last && !test(...this.run.steps[at])) at += direction;
    return at;
  }

  /** The values of a part whose keys are ranks, in order. */
  ranked(part) {
    return [...this.state[part]].sort((one, other) => one[0] - other[0]).map(([, value]) => value);
  }

  /** Every key that a part ever has, with its last value, so that room can be kept from the start. */
  ever(part) {
    const values = new Map();
    for (const [, , edits] of this.run.steps) {
      for (const edit of edits) if (edit[0] === part && edit[2] !== null) values.set(edit[1], edit[2]);
    }
    return values;
  }

  #put(part, key, value) {
    if (value === null) this.state[part].delete(key);
    else this.state[part].set(key, value);
  }
}

/** The cell that this step's line really reaches, if it uses a negative index with no test for that. */
export function wrappedCell(timeline) {
  const { board, listing } = timeline.run;
  const cell = timeline.state.focus.get("look") ?? timeline.state.focus.get("current");
  const text = listing[timeline.step.line]?.[1] ?? "";
  if (!cell?.some((at) => at < 0) || !text.includes("][") || /0\s*<=|>=\s*0|<\s*0|-1|range\(|\w\(.*\) and/.test(text)) return;
  const wrapped = cell.map((at, axis) => (at < 0 ? at + (axis ? board[0] : board).length : at));
  if (board[wrapped[0]]?.[wrapped[1]] !== undefined) return wrapped;
}
