Ring
- Delay -
active: false
- Duration -
lowMin: 200
lowMax: 200
- Count -
min: 2
max: 20
- Emission -
lowMin: 0
lowMax: 1
highMin: 20
highMax: 40
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Life -
lowMin: 0
lowMax: 1
highMin: 100
highMax: 200
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Life Offset -
active: false
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: ellipse
edges: true
side: top
- Spawn Width -
lowMin: 0
lowMax: 1
highMin: 5
highMax: 10
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height -
lowMin: 0
lowMax: 1
highMin: 5
highMax: 10
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Scale -
lowMin: 0
lowMax: 1
highMin: 10
highMax: 20
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Velocity -
active: true
lowMin: 0
lowMax: 1
highMin: 30
highMax: 60
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 0
lowMax: 1
highMin: 45
highMax: 90
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation -
active: true
lowMin: 0
lowMax: 1
highMin: 90
highMax: 180
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: false
- Gravity -
active: true
lowMin: 0
lowMax: 1
highMin: 9
highMax: 18
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint -
colorsCount: 3
colors0: 1
colors1: 0.5
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 1
highMin: 0.5
highMax: 1.0
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Options -
attached: false
continuous: true
aligned: false
additive: true
behind: false
- Image Path -
../assets/hud.png
