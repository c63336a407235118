// For game code. The page's half, for screen readers and pinned elements, is in 'tandem-engine/ui/page'.
export {
  Anchor,
  Box,
  Column,
  Focused,
  ForPlayer,
  Grid,
  LayoutSize,
  Menu,
  Panel,
  Row,
  Scroll,
  Wrap,
} from '../systems/ui/boxes';
export { activeMenu } from '../systems/ui/focus';
export { Image } from '../systems/ui/image';
export { pins } from '../systems/ui/pins';
export { type UiOptions, ui } from '../systems/ui/plugin';
export { controlName } from '../systems/ui/rebinding';
export { Reveal } from '../systems/text/reveal';
export { Revealed, isRevealed, revealAll } from '../systems/ui/revealing';
export { Skin, type SkinPart, Skins } from '../systems/ui/skins';
export { Theme } from '../systems/ui/theme';
export { Tooltip } from '../systems/ui/tooltips';
export { boundTo } from '../systems/ui/values';
export {
  Activated,
  Bar,
  Button,
  Changed,
  Label,
  Pinned,
  Rebind,
  RebindWords,
  Slider,
  ItemSlot,
  Toggle,
  TouchButton,
  TouchStick,
  type WidgetEvent,
  wasActivated,
  widget,
} from '../systems/ui/widgets';
