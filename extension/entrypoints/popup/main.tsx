import { render } from "preact";
import { browser } from "wxt/browser";
import { Panel } from "../../panel/panel";

const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
render(<Panel tab={tab?.id} />, document.body);
