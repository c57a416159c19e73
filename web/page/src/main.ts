import { App } from "./shell/app.js";
import { makeViews } from "./views.js";

void new App(makeViews).start();
