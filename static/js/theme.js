// A plain script, so that it runs before the first paint and a dark page never flashes light.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");

  const stored = () => {
    try {
      return JSON.parse(localStorage.getItem("tablee.theme") ?? '"auto"');
    } catch {
      return "auto";
    }
  };

  const apply = (choice = stored()) => {
    const isDark = choice === "dark" || (choice !== "light" && dark.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    const bar = document.querySelector("meta[name=theme-color]");
    bar?.setAttribute("content", isDark ? "#1e1712" : "#f5ebda");
  };

  apply();
  dark.addEventListener("change", () => apply());
  addEventListener("tablee:theme", (event) => apply(/** @type {CustomEvent} */ (event).detail));
}
