package sandbox

import (
	"encoding/binary"
	"errors"
)

// skeletonOf returns a module with each function's body replaced by a trap,
// and without custom sections.
//
// Even with the machine code in its cache, wazero decodes, validates and hashes
// every body, which is most of the cost of loading. The bodies were validated
// when they were compiled, and the rest of the module is all that loading needs.
func skeletonOf(wasm []byte) ([]byte, error) {
	const headerSize, customSection, codeSection = 8, 0, 10
	trap := []byte{3, 0x00, 0x00, 0x0B} // its size, no locals, unreachable, end
	malformed := errors.New("a section is malformed")
	if len(wasm) < headerSize {
		return nil, malformed
	}
	out, rest := append([]byte{}, wasm[:headerSize]...), wasm[headerSize:]
	for len(rest) > 0 {
		id := rest[0]
		size, n := binary.Uvarint(rest[1:])
		if n <= 0 || size > uint64(len(rest)-1-n) {
			return nil, malformed
		}
		content := rest[1+n:][:size]
		rest = rest[1+n+int(size):]
		if id == codeSection {
			count, n := binary.Uvarint(content)
			if n <= 0 || count > size {
				return nil, malformed
			}
			content = binary.AppendUvarint(nil, count)
			for range count {
				content = append(content, trap...)
			}
		}
		if id != customSection {
			out = append(binary.AppendUvarint(append(out, id), uint64(len(content))), content...)
		}
	}
	return out, nil
}
