import type { State } from "./protocol";
import { clamp } from "./support";

interface Track {
  source: AudioBufferSourceNode;
  fader: GainNode;
  /** Its latest fade: from one level to another, between two times of the audio's clock. */
  fade: { from: number; to: number; start: number; end: number };
  stopper?: number;
}

/** Even a cut takes this long, or it would click. */
const SHORTEST_FADE_SECONDS = 0.02;
const FADE_STEPS = 8;

/** Cross-fades to whichever track the state names. */
export class Music {
  private readonly volume: GainNode;
  /** By sound. One that is wanted again while it fades out goes on from where it is. */
  private readonly tracks = new Map<string, Track>();

  /** `startLoop` gives nothing while a sound's file is still coming. */
  constructor(
    output: AudioNode,
    private readonly startLoop: (id: string, into: AudioNode) => AudioBufferSourceNode | undefined,
  ) {
    this.volume = new GainNode(output.context);
    this.volume.connect(output);
  }

  update({ music, loading }: State): void {
    const { sound = "", fade = 1, volume = 1 } = music ?? {};
    this.volume.gain.value = clamp(volume, 0, 1);
    // The scene that is coming may have the same track.
    if (!sound && loading) return;
    if (sound && !this.tracks.has(sound)) this.add(sound);
    const seconds = clamp(fade, SHORTEST_FADE_SECONDS, 60);
    for (const [id, track] of this.tracks) this.fadeTo(id, track, id === sound ? 1 : 0, seconds);
  }

  private add(id: string): void {
    const fader = new GainNode(this.volume.context, { gain: 0 });
    const source = this.startLoop(id, fader);
    if (!source) return;
    fader.connect(this.volume);
    this.tracks.set(id, { source, fader, fade: { from: 0, to: 0, start: -1, end: 0 } });
  }

  private fadeTo(id: string, track: Track, to: number, seconds: number): void {
    const { fade, fader } = track;
    if (fade.to === to) return;
    const now = fader.context.currentTime;
    const done = clamp((now - fade.start) / (fade.end - fade.start), 0, 1);
    const from = fade.from + (fade.to - fade.from) * done;
    track.fade = { from, to, start: now, end: now + seconds };
    // Two tracks on sine curves add up to an even loudness, where straight lines would dip.
    const gainAt = (part: number) => Math.sin(((from + (to - from) * part) * Math.PI) / 2);
    fader.gain.cancelScheduledValues(now).setValueAtTime(gainAt(0), now);
    for (let step = 1; step <= FADE_STEPS; step++) {
      const part = step / FADE_STEPS;
      fader.gain.linearRampToValueAtTime(gainAt(part), now + seconds * part);
    }
    clearTimeout(track.stopper);
    if (to > 0) return;
    track.stopper = setTimeout(() => {
      track.source.stop();
      fader.disconnect();
      this.tracks.delete(id);
    }, 1000 * seconds);
  }
}
