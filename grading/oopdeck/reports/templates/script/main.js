// report.html's script. reports/script.py joins these modules into one, in the order of their
// imports, so no two of them may define the same name.

import { reopenDesk, showAddress, startDesk } from "./desk.js";
import { startHosting } from "./hosting.js";
import { startNames } from "./names.js";
import { startOverview } from "./overview.js";
import { startSaving } from "./saving.js";
import { arrange, startTable } from "./table.js";

startHosting();
startNames(() => {
  arrange();
  reopenDesk();
});
startOverview();
startTable();
startDesk();
startSaving();
showAddress();
