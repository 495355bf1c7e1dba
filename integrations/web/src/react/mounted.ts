import type { RootStore } from "@react-three/fiber";
import { Matrix4, type Object3D } from "three";

import { Director } from "../core/director.js";
import type { Player } from "../core/player.js";
import type { Sequence } from "../core/sequence.js";
import type { StartOptions } from "../core/start.js";
import type { ViewCamera } from "../three/camera.js";
import { Overlay } from "../three/overlay.js";
import { topOf } from "../three/roles.js";
import { ThreeStage, type ThreeStageOptions } from "../three/stage.js";
import { worldTransform } from "../three/transforms.js";
import type { Running } from "./control.js";
import { cameraBeneath, claimCamera, fitToCanvas } from "./default-camera.js";

/** In milliseconds. A search walks the whole scene, so it is not made in every frame. */
const SEARCH_INTERVAL = 200;

export interface MountOptions {
  readonly sequence: Sequence;
  /** Where the cutscene stands. */
  readonly group: Object3D;
  readonly stage: Omit<ThreeStageOptions, "camera" | "screen">;
  readonly start: StartOptions<Object3D>;
  readonly takesCamera: boolean;
  readonly hasOverlay: boolean;
}

/** One cutscene in one canvas, from its start to its unmounting. */
export class MountedCutscene implements Running {
  readonly sequence: Sequence;
  readonly director: Director<Object3D>;
  readonly player: Player<Object3D>;
  readonly #canvas: RootStore;
  readonly #options: MountOptions;
  readonly #stage: ThreeStage;
  readonly #overlay: Overlay | undefined;
  readonly #origin = new Matrix4();
  #claim: { readonly camera: ViewCamera; readonly release: () => void } | undefined;
  /** A canvas that draws on demand counts the whole of a rest as one frame, as does a tab that was hidden. */
  #hasRested = true;
  #wasPausedByTab = false;
  #isUpdating = false;
  readonly #absentRoles = new Set<string>();
  readonly #recasting: ReturnType<typeof setInterval> | undefined;

  constructor(canvas: RootStore, options: MountOptions) {
    const { sequence, start } = options;
    const { camera, gl } = canvas.getState();
    const container = options.hasOverlay ? gl.domElement.parentElement : null;
    this.sequence = sequence;
    this.#canvas = canvas;
    this.#options = options;
    this.#overlay = container ? new Overlay(container) : undefined;
    this.#stage = new ThreeStage({ ...options.stage, camera, screen: this.#overlay });
    this.director = new Director(this.#stage);
    try {
      this.director.add(sequence);
      this.player = this.director.start(sequence.name, start);
    } catch (error) {
      this.free();
      throw error;
    }
    this.director.on("change", () => this.#askForFrame());
    this.director.on("notice", (notice) => {
      if (notice.kind === "unbound" && notice.player === this.player) {
        this.#absentRoles.add(notice.role);
      }
    });
    this.#recasting = setInterval(() => this.#recast(), SEARCH_INTERVAL);
    document.addEventListener("visibilitychange", this.#followTab);
    this.#askForFrame();
  }

  update(step: number): void {
    const gameplay = cameraBeneath(this.#canvas, this.#claim?.camera);
    if (this.#claim) {
      fitToCanvas(gameplay, this.#canvas.getState().size);
    }
    this.#stage.gameplayCamera = gameplay;
    this.#isUpdating = true;
    try {
      this.#followGroup();
      this.director.update(this.#hasRested ? 0 : step);
    } finally {
      this.#isUpdating = false;
      this.#showThrough(this.#stage.activeCamera === gameplay ? undefined : this.#stage.activeCamera);
      this.#hasRested = !this.director.players.some((player) => player.isActive && player.state !== "paused");
      if (!this.#hasRested) {
        this.#askForFrame();
      }
    }
  }

  free(): void {
    document.removeEventListener("visibilitychange", this.#followTab);
    clearInterval(this.#recasting);
    try {
      this.director.free();
    } finally {
      this.#showThrough(undefined);
      this.#stage.dispose();
      this.#overlay?.dispose();
    }
  }

  #askForFrame(): void {
    if (!this.#isUpdating) {
      this.#canvas.getState().invalidate();
    }
  }

  /** React mounts and replaces children when it will, so roles that have nobody in the scene are sought again. */
  #recast(): void {
    const { scene } = this.#canvas.getState();
    this.#stage.beginUpdate();
    for (const role of this.#absentRoles) {
      const object = this.#stage.entities.findRole?.(role, this.player);
      if (object) {
        this.#absentRoles.delete(role);
        this.player.bind(role, object);
      }
    }
    for (const role of this.sequence.roles) {
      const old = this.player.entity(role);
      const replacement = old && topOf(old) !== scene ? this.#stage.entities.findRole?.(role, this.player) : undefined;
      if (replacement && replacement !== old) {
        this.player.bind(role, replacement);
      }
    }
  }

  #followGroup(): void {
    const { group } = this.#options;
    group.updateWorldMatrix(true, false);
    if (!group.matrixWorld.equals(this.#origin)) {
      this.#origin.copy(group.matrixWorld);
      this.player.setOrigin(worldTransform(group));
    }
  }

  #showThrough(camera: ViewCamera | undefined): void {
    if (this.#options.takesCamera && camera !== this.#claim?.camera) {
      this.#claim?.release();
      // With `manual` the canvas leaves its shape alone.
      this.#claim = camera && { camera, release: claimCamera(this.#canvas, Object.assign(camera, { manual: true })) };
    }
  }

  /** A hidden tab gets no frames, and its sound would run on without the picture. */
  readonly #followTab = (): void => {
    if (document.hidden ? !this.director.isPaused : this.#wasPausedByTab) {
      this.#wasPausedByTab = document.hidden;
      this.director.setPaused(document.hidden);
      this.director.update(0);
    }
    this.#hasRested = true;
  };
}
