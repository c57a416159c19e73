import type { Scene } from "../board/scene.js";
import type { View } from "../shell/view.js";

/** One half of the Flow view: arrows to edit, or a file's raster to click on. */
export type Mode = Pick<
  View,
  "tools" | "headline" | "panel" | "keys" | "update" | "shortcut" | "gridFile" | "command"
> &
  Scene;
