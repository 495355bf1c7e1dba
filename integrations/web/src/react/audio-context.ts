let shared: AudioContext | undefined;

/** One for all cutscenes, since browsers allow few. It starts to sound when the user first touches the page. */
export function sharedAudioContext(): AudioContext {
  if (!shared) {
    const context = new AudioContext();
    const wake = (): void => {
      if (context.state !== "running") {
        void context.resume();
      }
    };
    // These are the events that every browser counts as leave to make a sound.
    for (const type of ["click", "touchend", "keydown"]) {
      window.addEventListener(type, wake, { capture: true });
    }
    shared = context;
  }
  return shared;
}
