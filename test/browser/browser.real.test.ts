// One file, so that all suites share one Chromium and one site.
import "./suites/pages.js";
import "./suites/answers.js";
import "./suites/checker.js";
import "./suites/hosts.js";
import "./suites/weight.js";
