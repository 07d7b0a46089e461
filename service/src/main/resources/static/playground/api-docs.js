import { isDark } from "./page/theme.js";

document.documentElement.classList.toggle("dark-mode", isDark());

/** @type {(options: object) => void} */
const showSwaggerUi = Reflect.get(window, "SwaggerUIBundle");
showSwaggerUi({ url: "openapi.yaml", dom_id: "#api", deepLinking: true, validatorUrl: null });
