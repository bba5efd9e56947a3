import type { Direction } from "../menus/navigator";
import { clamp, element } from "../support";
import { say } from "../words";
import type { Router } from "./router";
import type { StickPlan } from "./touch-plan";

/** Parts of the knob's travel. A direction lets go a little sooner, so as not to chatter. */
const DEAD_ZONE = 0.15;
const PRESS = 0.4;
const HYSTERESIS = 0.8;
/** The lesser way counts from this part of the greater, so that a straight line is easy to hold. */
const DIAGONAL = 0.6;
/** The knob's travel, as a part of the stick's width. */
const TRAVEL = 0.32;

/** An on-screen stick. It tilts axes, and holds the actions of the ways that it leans. */
export class Stick {
  readonly node = element("div", "pad");
  private readonly knob = element("button", "knob");
  private readonly held = new Set<Direction>();
  private thumb: number | undefined;

  constructor(
    private readonly plan: StickPlan,
    private readonly router: Router,
  ) {
    const { node, knob } = this;
    node.dataset.lines = `${(plan.x ?? plan.left) ? "x" : ""}${(plan.y ?? plan.up) ? "y" : ""}`;
    knob.tabIndex = -1;
    knob.setAttribute("aria-label", say("page.stick"));
    node.append(knob);
    node.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.thumb = event.pointerId;
      node.setPointerCapture(event.pointerId);
      this.follow(event);
    });
    node.addEventListener("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      node.addEventListener(type, ({ pointerId }) => pointerId === this.thumb && this.letGo());
    }
  }

  letGo(): void {
    if (this.thumb === undefined) return;
    this.thumb = undefined;
    this.lean(0, 0);
  }

  private follow({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== this.thumb) return;
    const { left, top, width, height } = this.node.getBoundingClientRect();
    const { lines = "" } = this.node.dataset;
    const travel = TRAVEL * Math.max(width, height, 1);
    const x = lines.includes("x") ? (clientX - left - width / 2) / travel : 0;
    const y = lines.includes("y") ? (clientY - top - height / 2) / travel : 0;
    const length = Math.max(Math.hypot(x, y), 1);
    this.lean(x / length, y / length);
  }

  private lean(x: number, y: number): void {
    const { plan, router, knob, held } = this;
    const travel = TRAVEL * Math.max(this.node.offsetWidth, this.node.offsetHeight);
    knob.style.translate = `${x * travel}px ${y * travel}px`;
    knob.classList.toggle("held", this.thumb !== undefined);

    const length = Math.hypot(x, y);
    const scale = length && clamp((length - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1) / length;
    router.actions.tilt({
      ...(plan.x && { [`axis:${plan.x}`]: x * scale }),
      ...(plan.y && { [`axis:${plan.y}`]: y * scale }),
    });

    const amounts = { left: -x, right: x, up: -y, down: y };
    const least = Math.max(PRESS, DIAGONAL * Math.max(Math.abs(x), Math.abs(y)));
    for (const way of Object.keys(amounts) as Direction[]) {
      const name = plan[way];
      const leans = amounts[way] > least * (held.has(way) ? HYSTERESIS : 1);
      if (name === undefined || leans === held.has(way)) continue;
      if (leans) {
        held.add(way);
        router.press({ kind: "action", name });
      } else {
        held.delete(way);
        router.release({ kind: "action", name });
      }
    }
  }
}
