// What the editor uses of the preview's player, whose scripts share the page's global scope.
declare const player: {
  preview: { draft: boolean; clips: any[] } | null;
  clip: any;
  planes: HTMLImageElement[][];
  index: number;
  time: number;
  playing: boolean;
  mayShow: (index: number) => boolean;
  onFrame: () => void;
};
declare const view: { draft: boolean; zoom: string | number };
declare function showClip(clip: any): void;
declare function showTime(time: number): void;
declare function setPlaying(playing: boolean): void;
declare function setZoom(zoom: string | number): void;
declare function loadPlane(base64: string): HTMLImageElement;
declare function chosenImages(clip: any): (string | undefined)[][];
declare function timeOf(frame: number): number;
declare function seek(index: number): void;
declare function indexAt(time: number): number;
