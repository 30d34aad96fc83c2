// The pages of the operator, of a report and of privacy.

import { startPage } from "#site/start.js";
import "./admin.css";

await startPage();
