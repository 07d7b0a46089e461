/** @file Light or dark: the system's choice until the user makes their own. */

const STORAGE_KEY = "ptxport.theme";

export function isDark() {
  const chosen = localStorage.getItem(STORAGE_KEY);
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** @param {HTMLElement} button */
export function enableThemeButton(button) {
  const apply = () => {
    document.documentElement.style.colorScheme = localStorage.getItem(STORAGE_KEY) ?? "";
  };
  button.addEventListener("click", () => {
    localStorage.setItem(STORAGE_KEY, isDark() ? "light" : "dark");
    apply();
  });
  apply();
}
