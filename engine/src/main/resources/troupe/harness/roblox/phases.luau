--!strict
-- RunService's events, in the order in which a frame fires them. Its timers wake before the last.

return { "RenderStepped", "PreRender", "PreAnimation", "Stepped", "PreSimulation", "PostSimulation", "Heartbeat" }
