/** Reading what users type, and the error that tells them what to change. */
package dev.troupe.input;
