// Empty is the yardstick: a Go program that does nothing.
package main

func main() {}
