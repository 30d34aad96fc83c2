// The script of a page that needs none of its own.

import { startPage } from "./site.js";

await startPage();
