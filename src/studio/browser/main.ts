// The Studio works with no script. Each of these only adds to it.
import './copy.ts';
import './current-tab.ts';
import './export-choices.ts';
import './inbox.ts';
import './filter-menus.ts';
import './local-times.ts';
import './print.ts';
import './select-all.ts';
import './editor.ts';
import './tools-register.ts';
