// Package registry fetches and publishes plugins and bundles. The hook never reaches it.
package registry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

const (
	// longestStall is how long a server may send nothing.
	longestStall = 30 * time.Second
	// longestTransfer is how long a whole download or push may take.
	longestTransfer = 5 * time.Minute
)

// Client talks to web servers and registries.
type Client struct {
	Env environ.Env
	// Progress, if set, is told the bytes so far, and their total or -1.
	Progress func(done, total int64)
}

// Wanted says what a source should hold.
type Wanted struct {
	IsBundle bool
	// SHA256, if set, picks one of several modules, such as those that travel with a bundle.
	SHA256 string
}

// errNoSuchAddress is a web server's 404.
var errNoSuchAddress error = &fault.Error{
	Cause:  errors.New("the server answers 404 Not Found"),
	Remedy: "check the address",
}

// Download is a module or a packed bundle, as it was served.
type Download struct {
	Bytes []byte
	// Source is the one to pin: for a registry, with the digest that the tag led to.
	Source string
	// Signature is "" if there is none. It has not been checked.
	Signature string
}

// Fetch downloads a module, or a packed bundle.
func (c Client) Fetch(ctx context.Context, source string, wanted Wanted) (got Download, err error) {
	tooSlow := fmt.Errorf("the download took more than %s", longestTransfer)
	ctx, cancel := context.WithTimeoutCause(ctx, longestTransfer, tooSlow)
	defer cancel()

	scheme, _, _ := strings.Cut(source, "://")
	switch scheme {
	case "oci":
		got, err = c.pull(ctx, source, wanted)
	case "https", "http":
		got.Source = source
		if wanted.IsBundle {
			got.Bytes, err = c.getBundle(ctx, source)
		} else {
			got.Bytes, err = c.get(ctx, source)
		}
	default:
		err = errors.New("a source is a path, https://… or oci://…")
	}
	if err != nil {
		return Download{}, fmt.Errorf("%s can't be fetched: %w", withoutPassword(source), rootCause(ctx, err))
	}
	return got, nil
}

// rootCause returns why a download failed, without the address that net/http adds.
func rootCause(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func withoutPassword(source string) string {
	address, err := url.Parse(source)
	if err != nil {
		return source
	}
	return address.Redacted()
}

// get downloads one file from a web server.
func (c Client) get(ctx context.Context, source string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source, nil)
	if err != nil {
		return nil, err
	}
	if request.URL.User != nil {
		return nil, fault.New(
			"its password would be committed with the lock",
			"publish to a registry, and use `docker login`",
		)
	}
	response, err := httpClient().Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, errNoSuchAddress
	}
	if response.StatusCode != http.StatusOK {
		cause := fmt.Sprintf("the server answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
		return nil, fault.New(cause, "check the address")
	}
	return c.readBody(response.Body, response.ContentLength)
}

// readBody reads a module of total bytes, or -1 if the server didn't say. It gives
// up on one that is too large, or that stops arriving.
func (c Client) readBody(body io.ReadCloser, total int64) ([]byte, error) {
	tooLarge := fmt.Errorf("it is larger than the limit of %s", text.Size(store.MaxModule))
	if total > store.MaxModule {
		return nil, tooLarge
	}
	// Closing the body is what ends a read that is waiting.
	stall := time.AfterFunc(longestStall, func() { _ = body.Close() })
	defer stall.Stop()

	var module []byte
	buffer := make([]byte, 64<<10)
	for {
		n, err := body.Read(buffer)
		stalled := !stall.Reset(longestStall)
		module = append(module, buffer[:n]...)
		if c.Progress != nil {
			c.Progress(int64(len(module)), total)
		}
		switch {
		case len(module) > store.MaxModule:
			return nil, tooLarge
		case errors.Is(err, io.EOF):
			return module, nil
		case err != nil && stalled:
			return nil, fault.New("the download timed out, with nothing for "+longestStall.String(), "try again")
		case err != nil:
			cause := fmt.Errorf("the download was cut off after %d bytes (%w)", len(module), err)
			return nil, fault.Wrap(cause, "try again")
		}
	}
}
