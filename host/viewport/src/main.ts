// The page of `kithost play`.

import { assetUrl, SocketLink } from "./socket";
import { byId } from "./support";
import { startViewport } from "./viewport";

const viewport = startViewport(new SocketLink());
viewport.connection.on("snapshot", ({ game }) => {
  if (game.icon) byId("icon").setAttribute("href", assetUrl(game.icon));
});

// For the browser's console, and for tests.
Object.assign(window, { kithost: viewport });
