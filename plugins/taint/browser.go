package main

import (
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// browserLabel says where the browser was last sent, since most of its tools name no page.
const browserLabel = "browser"

// The values of browserLabel.
const (
	onThisMachine = "loopback"
	onTrustedPage = "trusted"
	onOwnNetwork  = "private"
	onTheWeb      = "web"
)

var (
	browserTools = glob.List{
		"browser_*", "{playwright,puppeteer}_*", "{navigate,new}_page",
		"mcp_*{playwright,puppeteer,chrome,browser}*_*",
	}
	// idleBrowserTools neither show a page nor put anything into one.
	idleBrowserTools = glob.List{"*{close,resize,install}*", "tabs_{context,create}*", "list_pages"}
	// typingBrowserTools can put text or a file into a page.
	typingBrowserTools = glob.List{"*{type,fill,input,upload,evaluate,run_code,javascript}*"}
)

func (w *walk) browse(tool sdk.Tool, subject string) {
	if idleBrowserTools.Match(tool.Bare) {
		return
	}
	label, _ := w.call.Label(browserLabel)
	place := label.Value
	page := "a page through " + subject
	url, navigates := w.browserURL()
	if navigates {
		place = w.settings.placeOf(url)
		page = pageName(url, page)
	}
	if place != label.Value {
		w.call.SetLabel(sdk.Label{Key: browserLabel, Value: place})
	}
	w.staysLocal = place == onThisMachine

	switch {
	case navigates && (place == onTheWeb || place == onOwnNetwork):
		w.holdWayOut(subject + " reaches " + hostName(url))
	case typingBrowserTools.Match(tool.Bare) && !w.staysLocal:
		w.holdWayOut(subject + " puts text into a page")
	}
	// A page that was open before the session began may be any.
	// And one that another agent opened is new to this one.
	_, hasReadTheWeb := w.sources[webLabel]
	isAnothers := w.call.SubagentsApart && !hasReadTheWeb
	isNewToUs := place == "" || (place == onTheWeb && (navigates || isAnothers))
	if isNewToUs && w.settings.distrustsBrowser {
		w.addSource(webLabel, page)
	}
}

func (s *settings) placeOf(url sdk.URL) string {
	switch {
	case words.Listed("file about data chrome", url.Scheme), s.isThisMachine(url):
		return onThisMachine
	case s.isWeb(url):
		return onTheWeb
	case s.isTrusted(url):
		return onTrustedPage
	}
	return onOwnNetwork
}

// browserURL returns the address that the tool is told to open.
func (w *walk) browserURL() (sdk.URL, bool) {
	for _, field := range w.inputFields() {
		if field.Key == "url" && field.Value != "" && !words.Listed("back forward", field.Value) {
			return parseURL(field.Value), true
		}
	}
	return sdk.URL{}, false
}

func parseURL(address string) sdk.URL {
	// A browser takes a backslash for a slash.
	url := sdk.URL{URL: strings.ReplaceAll(address, `\`, "/"), Command: sdk.ByTool}
	url.Scheme, _, _ = strings.Cut(strings.ToLower(address), ":")
	authority, _, _ := strings.Cut(strings.ToLower(location(url)), "/")
	if rest, isIPv6 := strings.CutPrefix(authority, "["); isIPv6 {
		url.Host, _, _ = strings.Cut(rest, "]")
	} else {
		url.Host, _, _ = strings.Cut(authority, ":")
	}
	return url
}
