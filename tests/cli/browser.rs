//! The report in headless Chromium.

use crate::support::*;

tests![the_report_filters_opens_a_failure_and_has_no_broken_link];

/// Types into the search box and clicks the one row that is left.
const USER: &str = "<script>
form.search.value = 'wrong'; form.dispatchEvent(new Event('input'));
document.title = document.getElementById('count').textContent;
document.querySelector('#table a').click();
</script>";

fn the_report_filters_opens_a_failure_and_has_no_broken_link() {
    let sandbox = Sandbox::new();
    let markup = "\n#error <img src=x onerror=alert(1)> & ]]>\n";
    sandbox.write(
        "c.yaml",
        case_file(&[
            lut_case("right", SOUND, ""),
            lut_case("wrong", "dst[i] = src[i];", ""),
            lut_case("markup", markup, ""),
        ]),
    );
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(1, &["2 failed"]);
    roxmltree::Document::parse(&sandbox.read("r/junit.xml")).unwrap();
    sandbox.write("r/used.html", sandbox.read("r/checks.html").replace("</main>", &format!("{USER}</main>")));

    let link = regex::Regex::new(r##"(?:href|src)="([^"#:]+)["#]"##).unwrap();
    let pages: [(&str, &[&str]); 4] = [
        ("index.html", &["Can I ship", "&lt;img src=x"]),
        ("used.html", &["<title>1 of 3 checks match", "alt=\"difference\"", "--filter 'lut/wrong/custom/default'"]),
        ("accuracy.html", &["<svg"]),
        ("devices.html", &["Largest work-group"]),
    ];
    for (page, parts) in pages {
        let flags = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-first-run",
            "--enable-logging=stderr",
            "--virtual-time-budget=2000",
            "--dump-dom",
        ];
        let mut chromium = sandbox.command("chromium", &flags);
        // Chromium does not start as root with its sandbox on.
        chromium.args((Ran::of(&mut sandbox.command("id", &["-u"])).text.trim() == "0").then_some("--no-sandbox"));
        chromium
            .arg(format!("--user-data-dir={}", sandbox.path("profile").display()))
            .arg(sandbox.path("r").join(page));
        let shown = Ran::of(&mut chromium).expect(0, parts).text;
        assert!(!shown.contains(":CONSOLE") && !shown.contains("<img src=\"x\""), "{shown}");
        link.captures_iter(&shown)
            .for_each(|found| assert!(sandbox.path("r").join(&found[1]).exists(), "{page} links to {}", &found[1]));
    }
}
