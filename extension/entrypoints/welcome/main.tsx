import { render } from "preact";
import { Panel } from "../../panel/panel";

render(<Panel />, document.body);
