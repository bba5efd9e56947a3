import type { Assets } from "./assets";
import type { Connection } from "./connection";
import { Music } from "./music";
import type { Sound, SoundCue } from "./protocol";
import { clamp, levelOf, own, sceneOf, touches, visibleScenes } from "./support";

interface Voice {
  source: AudioBufferSourceNode;
  level: GainNode;
  gain: number;
  pitch: number;
}

const FADE_SECONDS = 0.4;
const LONGEST_SYNTH_SECONDS = 60;
/** A sound whose file comes later than this has missed its moment. */
const LATEST_MS = 1000;
/** So many sounds can begin in one frame. */
const MOST_CUES = 32;
/** So many things hum at once, the nearest first, and each is half as loud from so many tiles. */
const MOST_HUMS = 8;
const HALF_HUM_TILES = 3;

/** Each gives a sample from a phase between 0 and 1. */
const WAVES: Record<string, (phase: number) => number> = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  square: (phase) => (phase < 0.5 ? 1 : -1),
  sawtooth: (phase) => 2 * phase - 1,
  triangle: (phase) => 4 * Math.abs(phase - 0.5) - 1,
  noise: () => 2 * Math.random() - 1,
};

/** Plays sounds, music and scenes' loops, from the first gesture on, as browsers demand. */
export class Speaker {
  private output: { context: AudioContext; master: GainNode; music: Music } | undefined;
  private readonly loops = new Map<string, Voice>();
  /** By the thing's handle and the sound. */
  private readonly hums = new Map<string, Voice>();
  /** By sound, those whose files are still coming. */
  private readonly awaited = new Map<string, { cue: SoundCue; since: number }>();

  constructor(
    private readonly connection: Connection,
    private readonly assets: Assets,
  ) {
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.output?.context.suspend() : this.output?.context.resume());
    });
    assets.onProgress(() => this.update());
    connection.on("snapshot", () => this.update());
    connection.on("frame", (frame) => {
      if (touches(frame, "scenes", "stage", "sounds", "volume", "music", "loading")) this.update();
      else if (touches(frame, "things", "clock")) this.updateHums();
      const sounds = frame.events?.filter(({ role }) => role === "sound");
      // The same sound many times at once would only be louder.
      const cues = new Map<string, SoundCue>();
      for (const { data } of sounds ?? []) {
        const cue: SoundCue = data;
        const key = `${cue.pitch ?? 1} ${cue.sound}`;
        if ((cue.gain ?? 1) >= (cues.get(key)?.gain ?? 0)) cues.set(key, cue);
      }
      for (const cue of [...cues.values()].slice(0, MOST_CUES)) this.play(cue);
    });
  }

  /** Starts the sound, if the user has done something that allows it. */
  wake(): void {
    if (this.output?.context.state === "running") return;
    if ("userActivation" in navigator && !navigator.userActivation.hasBeenActive) return;
    if (!this.output) {
      const context = new AudioContext();
      const master = new GainNode(context);
      master.connect(context.destination);
      const music = new Music(master, (id, into) => this.start(id, true, {}, into)?.source);
      this.output = { context, master, music };
    }
    void this.output.context.resume();
    this.update();
  }

  private play(cue: SoundCue): void {
    const id = cue.sound;
    // A suspended context would save them all up.
    if (!this.output || document.hidden || !id) return;
    if (!this.start(id, false, cue)) this.awaited.set(id, { cue, since: performance.now() });
  }

  private update(): void {
    if (!this.output) return;
    const { state } = this.connection;
    const now = this.output.context.currentTime;
    this.output.master.gain.value = clamp(state.volume ?? 1, 0, 1);
    this.output.music.update(state);

    const wanted = visibleScenes(state).flatMap((id) => own(state.stage?.scenes, id)?.audio ?? []);
    fadeOthers(this.loops, wanted, now);
    for (const id of wanted) {
      const voice = id && !this.loops.has(id) && this.start(id, true, {});
      if (voice) this.loops.set(id, voice);
    }
    for (const [id, { cue, since }] of this.awaited) {
      const isLate = performance.now() - since > LATEST_MS;
      if (isLate || this.start(id, false, cue)) this.awaited.delete(id);
    }
    this.updateHums();
  }

  private updateHums(): void {
    if (!this.output) return;
    const { state } = this.connection;
    const now = this.output.context.currentTime;
    const level = levelOf(state);
    const ear = own(state.things, `${state.you?.handle}`);
    const isPaused = (scene?: string) =>
      state.scenes?.some((each) => each.id === scene && each.paused);
    const heard = Object.entries(ear && state.clock?.running !== false ? (state.things ?? {}) : {})
      .filter(
        ([, thing]) => thing.hum && thing.visible !== false && !isPaused(sceneOf(thing, level)),
      )
      .map(([handle, { hum = "", pitch = 1, x = 0, y = 0 }]) => {
        const distance = Math.hypot(x - (ear?.x ?? 0), y - (ear?.y ?? 0));
        return { key: `${handle} ${hum}`, hum, pitch, distance };
      })
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_HUMS);
    fadeOthers(
      this.hums,
      heard.map(({ key }) => key),
      now,
    );
    for (const { key, hum, pitch, distance } of heard) {
      const voice = this.hums.get(key) ?? this.start(hum, true, {});
      if (!voice) continue;
      this.hums.set(key, voice);
      voice.source.playbackRate.value = audible(pitch * voice.pitch);
      voice.level.gain.value = voice.gain / (1 + (distance / HALF_HUM_TILES) ** 2);
    }
  }

  private start(id: string, loop: boolean, cue: SoundCue, into?: AudioNode): Voice | undefined {
    if (!this.output) return undefined;
    const { context, master } = this.output;
    const sound: Sound = own(this.connection.state.sounds, id) ?? { src: id };
    const buffer = sound.src ? this.assets.sound(sound.src) : synthesize(context, sound);
    if (!buffer) return undefined;
    const variation = loop ? 0 : (sound.pitchVariation ?? 0) * (2 * Math.random() - 1);
    const pitch = audible((sound.pitch ?? 1) * (cue.pitch ?? 1) * (1 + variation));
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: pitch });
    const gain = (sound.gain ?? (sound.src ? 1 : 0.2)) * (clamp(cue.gain ?? 1, 0, 4) || 0);
    const level = new GainNode(context, { gain });
    source.connect(level).connect(into ?? master);
    source.onended = () => level.disconnect();
    source.start();
    return { source, level, gain, pitch };
  }
}

function audible(pitch: number): number {
  return clamp(pitch, 0.05, 16) || 1;
}

function fadeOthers(voices: Map<string, Voice>, kept: string[], now: number): void {
  for (const [key, { source, level }] of voices) {
    if (kept.includes(key)) continue;
    level.gain.setTargetAtTime(0, now, FADE_SECONDS / 4);
    source.stop(now + FADE_SECONDS);
    voices.delete(key);
  }
}

function synthesize(context: AudioContext, sound: Sound): AudioBuffer {
  const { frequency = 440, duration = 0.1, slide = 0 } = sound;
  const wave = own(WAVES, sound.wave ?? "sine") ?? (() => 0);
  const rate = context.sampleRate;
  const length = Math.ceil(clamp(duration, 0.001, LONGEST_SYNTH_SECONDS) * rate);
  const buffer = context.createBuffer(1, length, rate);
  const samples = buffer.getChannelData(0);
  const attack = 0.004 * rate; // Without one, it would begin with a click.
  let phase = 0;
  for (let at = 0; at < length; at++) {
    const progress = at / length;
    phase = (phase + Math.max(frequency + slide * progress, 0) / rate) % 1;
    samples[at] = wave(phase) * Math.min(at / attack, 1) * (1 - progress) ** 1.5;
  }
  return buffer;
}
