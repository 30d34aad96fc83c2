// The script of a page that needs none of its own.

import { startPage } from "./start.js";

await startPage();
