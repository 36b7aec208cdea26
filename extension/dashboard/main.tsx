import "../ui/theme.css";
import { render } from "preact";
import { Logo } from "../ui/logo";

render(<Logo size={48} name="Primeter" />, document.body);
