import "@fontsource-variable/inter/wght.css";
import "./ui/tokens.css";
import "./ui/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { start } from "./app/session";

start();
render(<App />, document.body);
