import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { Examples } from "./Examples.js";
import { Harbour } from "./Harbour.js";

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <main>
      <h1>Spark on the web</h1>
      <section>
        <h2>The harbour</h2>
        <p>
          A scene from Blender, with its cameras, clips, sound, subtitles and a choice, in one{" "}
          <code>&lt;Cutscene&gt;</code>.
        </p>
        <Harbour />
      </section>
      <section>
        <h2>Keyframes</h2>
        <p>
          <code>&lt;AnimatedMesh&gt;</code>, <code>&lt;AnimatedCamera&gt;</code> and <code>&lt;AnimatedLight&gt;</code>{" "}
          show the frame that they are given.
        </p>
        <Examples />
      </section>
    </main>
  </StrictMode>,
);
