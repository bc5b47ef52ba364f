/**
 * Projects written for {@code @rbxts/lunit}: their settings, and how their TypeScript tests are
 * found, compiled and planned.
 */
package dev.troupe.framework.lunit;
