-- The twins of the workloads in ../scenes, baked to PNG frames by LÖVE's particle system.
-- Usage: xvfb-run -a love love/ small|fill|textured|swarm SPRITE OUT_DIR
local workloads = {
  small = { side = 256, rate = 94, size = 48, frames = 60 },
  fill = { side = 1024, rate = 2000, size = 64, frames = 30 },
  textured = { side = 1024, rate = 2000, size = 64, frames = 30 },
  swarm = { side = 1024, rate = 200000, size = 4, frames = 15 },
}

local function read_image(path)
  local bytes = assert(io.open(path, "rb")):read("*a")
  return love.graphics.newImage(love.filesystem.newFileData(bytes, "texture.png"))
end

local function write_png(canvas, path)
  local file = assert(io.open(path, "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
end

function love.load(args)
  local name, texture, out = args[1], read_image(args[2]), args[3]
  local work = workloads[name]
  local system = love.graphics.newParticleSystem(texture, math.ceil(work.rate * 1.1))
  system:setPosition(work.side / 2, work.side / 2)
  system:setEmissionRate(work.rate)
  system:setParticleLifetime(1, 1)
  system:setSpeed(work.side * 0.1, work.side * 0.4)
  system:setSpread(2 * math.pi)
  system:setSizes(work.size / texture:getWidth())
  system:setRotation(0, 2 * math.pi)
  system:setColors(1, 0.6, 0.2, 0.5, 1, 0.1, 0, 0)
  for _ = 1, 30 do system:update(1 / 30) end

  local canvas = love.graphics.newCanvas(work.side, work.side)
  love.graphics.setBlendMode("add")
  for frame = 0, work.frames - 1 do
    canvas:renderTo(function()
      love.graphics.clear(0, 0, 0, 1)
      love.graphics.draw(system)
    end)
    write_png(canvas, ("%s/%s_%04d.png"):format(out, name, frame))
    system:update(1 / 30)
  end
  love.event.quit()
end

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end
