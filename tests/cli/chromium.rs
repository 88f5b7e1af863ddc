//! Drives headless Chromium as a reader would, over its DevTools protocol.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

/// Only a broken page takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Chromium<'a> {
    sandbox: &'a Sandbox,
    process: Child,
    answers: BufReader<ChildStdout>,
    last_id: u64,
    session: Option<Value>,
}

impl<'a> Chromium<'a> {
    /// With a window of a phone's size.
    pub fn start(sandbox: &'a Sandbox) -> Self {
        // It takes commands on descriptor 3 and answers on 4. As root it does not start with its sandbox on.
        let script = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox
            exec chromium "$@" --headless --disable-gpu --disable-background-networking --disable-component-update \
                --no-first-run --user-data-dir="$PWD/profile" --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"#;
        let mut command = sandbox.command("sh", &["-c", script]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Chromium { sandbox, process, answers, last_id: 0, session: None };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": target["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Runtime.enable", json!({}));
        browser.call("Log.enable", json!({}));
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.resize(360, 700);
        browser
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let window = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", window);
    }

    /// Fails the test if a page has thrown an exception or missed a file in the meantime.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            let is_logged_error = message["params"]["entry"]["level"] == "error";
            assert!(message["method"] != "Runtime.exceptionThrown" && !is_logged_error, "{message}");
            if message["id"] == self.last_id {
                return message["result"].clone();
            }
        }
    }

    /// `page` is a path in the sandbox.
    pub fn open(&mut self, page: &str) {
        // Going to a part of the page that is open would not load it again.
        if page.contains('#') {
            self.call("Page.navigate", json!({"url": "about:blank"}));
        }
        self.call("Page.navigate", json!({"url": format!("file://{}", self.sandbox.path(page).display())}));
        self.wait_for("location.protocol === 'file:' && document.readyState === 'complete'");
    }

    pub fn reload(&mut self) {
        self.get::<bool>("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.wait_for("!window.isOld && document.readyState === 'complete'");
    }

    /// Waits for a few frames, in which the page may still move.
    pub fn settle(&mut self) {
        for _ in 0..5 {
            self.get::<f64>("new Promise(requestAnimationFrame)");
        }
    }

    #[track_caller]
    pub fn get<T: serde::de::DeserializeOwned>(&mut self, script: &str) -> T {
        let answer = self.evaluate(script);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        serde_json::from_value(answer["result"]["value"].clone()).unwrap_or_else(|_| panic!("{script}: {answer}"))
    }

    fn evaluate(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}))
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let start = Instant::now();
        while self.evaluate(&format!("Boolean({condition})"))["result"]["value"] != true {
            assert!(start.elapsed() < PATIENCE, "never true: {condition}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        self.get(&format!("document.querySelector({}).innerText", json!(selector)))
    }

    /// `key` is `Tab`, `Shift+Tab`, `Enter` or `Escape`.
    pub fn press(&mut self, key: &str) {
        const SHIFT: u8 = 8;
        let (modifiers, key) = key.strip_prefix("Shift+").map_or((0, key), |key| (SHIFT, key));
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            other => panic!("unknown key {other}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until an element that fits the selector has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        for _ in 0..100 {
            self.press("Tab");
            if self.get(&format!("document.activeElement.matches({})", json!(selector))) {
                return;
            }
        }
        panic!("the keyboard does not reach {selector}");
    }
}

impl Drop for Chromium<'_> {
    /// It ends when its commands do.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        self.process.wait().ok();
    }
}
