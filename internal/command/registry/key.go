package registry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/text/fault"
)

const maxKeyFile = 1 << 20

// Key is an SSH key to sign with.
type Key struct {
	// Path is that of the private key, or of the public half of one that ssh-agent holds.
	Path string
	// Passphrase, if set, asks for that of a key which the agent doesn't hold.
	Passphrase func() ([]byte, error)
}

// sign tries the file itself, then ssh-agent, and only then asks for a passphrase.
func (k Key) sign(ctx context.Context, env environ.Env, namespace signing.Namespace, data []byte) (string, error) {
	file, err := disk.Read(k.Path, maxKeyFile)
	if err != nil {
		return "", fault.Wrap(fmt.Errorf("the key can't be read: %w", err), "`ssh-keygen -t ed25519` makes one")
	}
	file = disk.Text(file)
	private, parseErr := ssh.ParsePrivateKey(file)
	if parseErr == nil {
		return signing.Sign(private, namespace, data)
	}

	public := k.publicHalf(file, parseErr)
	if public != nil {
		signature, err := signWithAgent(ctx, env.Get("SSH_AUTH_SOCK"), public, namespace, data)
		if !errors.Is(err, errNotInAgent) {
			return signature, err
		}
	}

	_, isEncrypted := errors.AsType[*ssh.PassphraseMissingError](parseErr)
	switch {
	case !isEncrypted && public == nil:
		return "", fault.New(k.Path+" is not an SSH key", "`ssh-keygen -t ed25519` makes one")
	case !isEncrypted:
		return "", fault.New("ssh-agent doesn't hold the key "+k.Path, "name its private key, or "+k.addToAgent())
	}
	private, err = k.decrypt(file)
	if err != nil {
		return "", err
	}
	return signing.Sign(private, namespace, data)
}

// decrypt asks for the passphrase of the key's file.
func (k Key) decrypt(file []byte) (ssh.Signer, error) {
	if k.Passphrase == nil {
		return nil, fault.New("the key "+k.Path+" has a passphrase, and there is no terminal to ask on", k.addToAgent())
	}
	passphrase, err := k.Passphrase()
	if err != nil {
		return nil, err
	}
	private, err := ssh.ParsePrivateKeyWithPassphrase(file, passphrase)
	if err != nil {
		cause := fmt.Errorf("the key %s can't be opened: %w", k.Path, err)
		return nil, fault.Wrap(cause, "try again, or "+k.addToAgent())
	}
	return private, nil
}

// addToAgent is the remedy for a key that can't be used from its file.
func (k Key) addToAgent() string {
	return "run `ssh-add " + strings.TrimSuffix(k.Path, ".pub") + "` first"
}

// publicHalf returns the public key of a file that is no plain private key, or nil. A key
// on a hardware token has it in the .pub beside it.
func (k Key) publicHalf(file []byte, parseErr error) ssh.PublicKey {
	if encrypted, ok := errors.AsType[*ssh.PassphraseMissingError](parseErr); ok && encrypted.PublicKey != nil {
		return encrypted.PublicKey
	}
	beside, _ := disk.Read(k.Path+".pub", maxKeyFile)
	for _, line := range [][]byte{file, disk.Text(beside)} {
		if public, _, _, _, err := ssh.ParseAuthorizedKey(line); err == nil {
			return public
		}
	}
	return nil
}

var errNotInAgent error = &fault.Error{Cause: errors.New("ssh-agent doesn't hold the key"), Remedy: "run `ssh-add`"}

func signWithAgent(
	ctx context.Context, socket string, public ssh.PublicKey, namespace signing.Namespace, data []byte,
) (string, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return "", errNotInAgent
	}
	defer func() { _ = conn.Close() }()
	// Closing it is what ends a wait for the agent.
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stop()

	held, err := agent.NewClient(conn).Signers()
	if err != nil {
		return "", errNotInAgent
	}
	for _, key := range held {
		if bytes.Equal(key.PublicKey().Marshal(), public.Marshal()) {
			return signing.Sign(key, namespace, data)
		}
	}
	return "", errNotInAgent
}
