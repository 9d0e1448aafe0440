// Command empty is the quickest program to build.
package main

func main() {}
