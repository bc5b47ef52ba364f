/** The daemon, which carries out the calls of thin clients and keeps what they warm up. */
package dev.troupe.daemon;
