package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"time"

	"oras.land/oras-go/v2/registry/remote/retry"

	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/text/fault"
)

func httpClient() *http.Client {
	dialer := &net.Dialer{Timeout: longestStall}
	transport := &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		DialContext:           dialer.DialContext,
		TLSHandshakeTimeout:   longestStall,
		ResponseHeaderTimeout: longestStall,
	}
	return &http.Client{Transport: httpsOnly{next: transport}}
}

// retryingClient tries again where a registry is busy or failing, by oras's own policy.
// A request that got no answer is not repeated, since it has had its wait already.
func retryingClient() *http.Client {
	transport := retry.NewTransport(httpClient().Transport)
	transport.Policy = func() retry.Policy { return onlyAnswers{} }
	return &http.Client{Transport: transport}
}

// onlyAnswers is the policy of [retryingClient].
type onlyAnswers struct{}

func (onlyAnswers) Retry(attempt int, response *http.Response, err error) (time.Duration, error) {
	if err != nil {
		return 0, err
	}
	return retry.DefaultPolicy.Retry(attempt, response, nil)
}

// httpsOnly refuses plain HTTP beyond this machine, also after a redirect. It
// names hookhost in each request that it lets through.
type httpsOnly struct{ next http.RoundTripper }

func (h httpsOnly) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" && !isLoopback(request.URL.Hostname()) {
		return nil, fault.New("plain HTTP is for loopback only", "use https://")
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "hookhost/"+builtin.Version)
	return h.next.RoundTrip(request)
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

const longestTLSProbe = 2 * time.Second

// speaksTLS reports whether a server answers a handshake, even with a certificate
// that isn't trusted.
func speaksTLS(ctx context.Context, address string) bool {
	dialer := &tls.Dialer{NetDialer: &net.Dialer{Timeout: longestTLSProbe}}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
		return untrusted
	}
	_ = conn.Close()
	return true
}
